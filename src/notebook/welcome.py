# %% [markdown]
# # See what an index does
# Change the code and the pictures follow. **Point at any number** to see where it came from. New to this? [Take the lessons](#learn=lessons).

# %%
import numpy as np

x = np.arange(24).reshape(4, 6)
v = x[::2, ::-2].T

# %%
scores = np.random.randn(3, 4).round(1)
lengths = np.array([3, 1, 4])
keep = np.arange(4) < lengths[:, None]
masked = np.where(keep, scores, -np.inf)

# %%
v[0] = -5  # v is a view, so x changes too
