# tags: infinity, loss, log of zero, multiply
# hint: nan-through-mask

# %% [markdown]
# # A NaN that gets through the mask
# The padding's loss is infinite, and 0 × ∞ is NaN. A mask has to choose, not multiply.
#
# Point at the NaN to follow it back.

# %%
import torch

chance = torch.tensor([[0.5, 0.8, 0.0],
                       [0.9, 0.4, 0.7]])
lengths = torch.tensor([2, 3])
is_real = torch.arange(3) < lengths[:, None]
losses = -chance.log() * is_real
totals = losses.sum(1)
