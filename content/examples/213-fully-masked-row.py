# tags: attention, softmax, left padding, causal
# hint: fully-masked-row

# %% [markdown]
# # NaN from a row with nothing to see
# With padding on the left, the first queries may see only padding, and that is hidden too.
#
# Point at a NaN to follow it back.

# %%
import torch

is_real = torch.tensor([False, False, True, True])
causal = torch.ones(4, 4, dtype=torch.bool).tril()
allowed = causal & is_real
scores = torch.zeros(4, 4)
scores = scores.masked_fill(~allowed, -torch.inf)
weights = scores.softmax(-1)
