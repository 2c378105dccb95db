# tags: decoding, top-k, reorder, inference

# %% [markdown]
# # One step of beam search
# Three beams each have four continuations, and the best three of all twelve go on.
#
# Point at a value of `best` to find it in the table.

# %%
import torch

beams = torch.tensor([[7, 1], [7, 2], [7, 3]])
so_far = torch.tensor([[-0.5], [-1.0], [-3.0]])
step = torch.tensor([[-2.0, -0.4, -3.0, -1.1],
                     [-0.2, -2.5, -1.9, -3.0],
                     [-1.0, -1.5, -0.9, -2.0]])
totals = so_far + step
best, flat = totals.flatten().topk(3)

# %% [markdown]
# A flat position holds both the beam and the token. Beam 0 goes on twice, and beam 2 ends here.

# %%
parents = beams[flat // 4]
tokens = flat[:, None] % 4
longer = torch.cat([parents, tokens], dim=1)
