# tags: find, index of, locate, coordinates, nonzero, argmax, largest

# %% [markdown]
# # Finding where a value is
# `argwhere` gives a row of coordinates for each True of a mask.
#
# Point at a row of `places` to see its cell.

# %%
import numpy as np

x = np.array([[3, 8, 1],
              [9, 2, 7]])
places = np.argwhere(x > 5)

# %% [markdown]
# `np.where` with one argument gives the same numbers as a list for each axis, which is the form that an index takes.

# %%
rows, columns = np.where(x > 5)
found = x[rows, columns]

# %% [markdown]
# With no axis, `argmax` counts through all the cells, row by row. `unravel_index` turns that count into coordinates.

# %%
count = x.argmax()
row, column = np.unravel_index(count, x.shape)
largest = x[row, column]
