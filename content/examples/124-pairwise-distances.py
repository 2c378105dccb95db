# tags: broadcasting, nearest neighbour, newaxis, k-means

# %% [markdown]
# # All pairwise distances
# A new axis makes every point meet every centre. The faint cells are repeats that take no memory.
#
# Point at an offset to see its pair.

# %%
import numpy as np

points = np.array([[0, 0], [1, 2], [5, 4], [6, 6]])
centres = np.array([[1, 1], [5, 5]])
offsets = points[:, None] - centres

# %%
squared = (offsets**2).sum(axis=-1)
nearest = squared.argmin(axis=1)
