# tags: join, combine, append, add a row, add a column, vstack, hstack, cat

# %% [markdown]
# # Stack or concatenate
# `concatenate` makes an axis longer, and `stack` makes a new one.
#
# Change `axis` to 0, and point at a cell to see which array gave it.

# %%
import numpy as np

a = np.array([[1, 2], [3, 4]])
b = np.array([[10, 20], [30, 40]])
wide = np.concatenate([a, b], axis=1)

# %%
pile = np.stack([a, b])

# %% [markdown]
# The parts need the same number of axes, so a vector has to become a column before it can join as one.

# %%
extra = np.array([8, 9])
more = np.concatenate([a, extra[:, None]], 1)
