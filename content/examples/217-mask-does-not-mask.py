# tags: attention, softmax, multiply, leak
# hint: mask-does-not-mask

# %% [markdown]
# # A score of zero still gets weight
# Multiplying by the mask sets the future's scores to 0, and `exp(0)` is 1.
#
# Look above the diagonal of `weights`.

# %%
import numpy as np

rng = np.random.default_rng(0)
scores = rng.normal(size=(4, 4)).round(1)
causal = np.tril(np.ones((4, 4)))
e = np.exp(scores * causal)
weights = e / e.sum(axis=-1, keepdims=True)
