# tags: heads, channels, permute, scrambled
# hint: reshape-not-transpose

# %% [markdown]
# # A reshape where a transpose was meant
# The shape is right, and the values are not.
#
# Point at the first head: it holds whole tokens, where it should hold half of each.

# %% memory=false
import torch

batch, tokens, heads, size = 1, 4, 2, 3
x = torch.arange(24.0).view(batch, tokens, 6)
q = x.view(batch, heads, tokens, size)
