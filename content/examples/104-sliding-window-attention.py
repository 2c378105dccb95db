# tags: mask, local attention, band, causal, transformer

# %% [markdown]
# # Sliding-window attention
# A query may see itself and the two tokens before it. The band comes from one table of distances.
#
# Point at a cell of `allowed` to see its own.

# %%
import torch

position = torch.arange(7)
distance = position[:, None] - position
allowed = (distance >= 0) & (distance < 3)

# %%
scores = torch.zeros(7, 7)
scores = scores.masked_fill(~allowed, -torch.inf)
weights = scores.softmax(-1)
