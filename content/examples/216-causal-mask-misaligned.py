# tags: attention, kv cache, decoding, tril, is_causal
# hint: causal-mask-misaligned

# %% [markdown]
# # A causal mask that forgets the cache
# Two new queries come after three cached keys, but the triangle starts at the top left. They see the oldest
# keys, and not even themselves.
#
# Look at the three columns that get no weight, and then try the hint's fix.

# %%
import torch

torch.manual_seed(0)
q, k = torch.randn(2, 4), torch.randn(5, 4)
causal = torch.ones(2, 5, dtype=torch.bool).tril()
scores = (q @ k.T).masked_fill(~causal, -torch.inf)
weights = scores.softmax(-1)
