# tags: gqa, repeat kv, heads, transformer

# %% [markdown]
# # Grouped-query attention: sharing key heads
# Six query heads share two key heads. The order inside the brackets decides who shares with whom: here,
# neighbours do.
#
# Point at a row of `keys` to see its three copies.

# %%
import torch
from einops import repeat

keys = torch.arange(8).view(2, 4)  # heads, features
shared = repeat(keys, "h d -> (h group) d", group=3)

# %% [markdown]
# The other order has the same shape, and pairs the heads differently.

# %%
tiled = repeat(keys, "h d -> (group h) d", group=3)
