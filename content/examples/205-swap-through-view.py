# tags: alias, pivot, exchange
# hint: swap-through-view

# %% [markdown]
# # A swap that loses a row
# The right side holds two views, not two copies. By the time that the second is read, the first write has
# changed it.
#
# Compare `matrix` before and after, and then try the hint's fix.

# %%
import numpy as np

matrix = np.array([[0, 1, 2], [3, 4, 5], [6, 7, 8]])
matrix[0], matrix[2] = matrix[2], matrix[0]
