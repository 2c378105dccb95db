# tags: in-place, masked_fill_, underscore
# hint: result-discarded

# %% [markdown]
# # A mask that was never applied
# `masked_fill` returns a new tensor, and nothing keeps it. The padding still gets its share of the weights.
#
# Look at the last column of `weights`, and then try the hint's fix.

# %%
import torch

scores = torch.tensor([[2.0, 1.0, 3.0],
                       [1.0, 2.0, 2.0]])
is_padding = torch.tensor([False, False, True])
scores.masked_fill(is_padding, -torch.inf)
weights = scores.softmax(-1)
