# tags: ix_, submatrix, rows and columns, outer
# hint: paired-indices

# %% [markdown]
# # Two masks that pick a diagonal
# Two index arrays are walked together, pair by pair. This gives two cells, where a 2 × 2 block was meant.
#
# Point at each cell of `block` to see its row and its column.

# %%
import numpy as np

table = np.arange(12).reshape(3, 4)
rows = np.array([True, False, True])
columns = np.array([False, True, False, True])
block = table[rows, columns]
