# tags: attention, causal, true means keep, future
# hint: mask-inverted

# %% [markdown]
# # A mask the wrong way round
# In `scaled_dot_product_attention`, True means that a key may be seen. This mask is True for the future, as
# `nn.MultiheadAttention` would want it.
#
# Look at the attention weights on the hint's card, and then try its fix.

# %%
import torch
import torch.nn.functional as F

torch.manual_seed(0)
q, k, v = torch.randn(3, 4, 2)
future = torch.ones(4, 4, dtype=torch.bool).triu(1)
out = F.scaled_dot_product_attention(q, k, v, future)
