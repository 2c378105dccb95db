# tags: attention, decoding, inference, transformer

# %% [markdown]
# # A KV cache, one token at a time
# Each step of decoding writes one new key into a buffer that was made in advance, and attends to the part that
# is filled.
#
# Drag the loop's slider to watch it fill.

# %%
import torch

keys = torch.arange(1.0, 13).view(4, 3) / 10
cache = torch.zeros(6, 3)  # room for 6 tokens
for position, key in enumerate(keys):
    cache[position] = key

# %% [markdown]
# The filled part is a view, so nothing is copied. Point at a score to see the one key behind it.

# %%
query = torch.tensor([1.0, 0.0, -2.0])
filled = cache[: position + 1]
scores = filled @ query
