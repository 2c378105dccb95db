# tags: fancy indexing, advanced indexing, list of indices, ix_, embedding, select columns, select rows

# %% [markdown]
# # Integer indexing
#
# Pick cells by a list of positions, in any order and as often as you like.
#
# An array of integers as an index picks one thing for each of its entries. On its own, it picks rows. In `x`, the tens
# digit is the row and the last digit is the column.
#
# **Point at a cell** of `picked`. A solid ring marks where its value came from, and a dashed ring the index that chose it.
# The badge ×2 marks cells that are read twice.

# %%
import numpy as np

x = 10 * np.arange(4)[:, None] + np.arange(5)
ids = np.array([3, 0, 3])
picked = x[ids]

# %% [markdown]
# ## An index with two axes
#
# **Predict:** `x` has the shape `(4, 5)`, and `batch` is an index with the shape `(2, 3)`. What is `x[batch].shape`?
#
# - [ ] `(2, 3)` — Each entry picks a whole row, and not one number. The row's axis stays.
# - [x] `(2, 3, 5)` — The axes of the index take the place of axis 0. Each entry becomes a row of 5.
# - [ ] `(6, 5)` — Six rows are picked, but they keep the arrangement of the index.

# %%
batch = np.array([[1, 2, 1],
                  [0, 3, 3]])
vectors = x[batch]

# %% [markdown]
# This is all that an embedding layer does: token ids go in, and their rows come out.
#
# ## Two lists
#
# **Predict:** now there is a list for each axis. What is `x[[0, 2], [1, 4]]`?
#
# - [x] `[1, 24]` — The lists pair up into the points `(0, 1)` and `(2, 4)`.
# - [ ] `[[1, 4], [21, 24]]` — Slices give every row with every column. Lists do not: they pair up.
# - [ ] `[2, 14]` — A list is not a point. The first holds all the rows, and the second all the columns.

# %%
rows = np.array([0, 2])
columns = np.array([1, 4])
points = x[rows, columns]

# %% [markdown]
# Index arrays [broadcast](#lesson=broadcasting) against each other. So for every row with every column, stand the rows up as
# a column. `x[np.ix_(rows, columns)]` does the same.

# %%
upright = np.array([[0], [2]])
block = x[upright, columns]

# %% [markdown]
# ## One cell from each row
#
# **Predict:** `labels` names one column for each of the 4 rows, and we want those 4 numbers. What is `x[:, labels].shape`?
#
# - [ ] `(4,)` — That needs each row to pair up with its own label. A `:` pairs up with nothing.
# - [x] `(4, 4)` — Every row gives all four of those columns. The numbers that we want are on the diagonal.
# - [ ] `(4, 5)` — The index takes the place of the axis of 5.

# %%
labels = np.array([2, 0, 4, 1])
chosen = x[:, labels]

# %% [markdown]
# Mend it by changing the `:` to `np.arange(4)`. Row 0 then pairs up with the first label, row 1 with the second, and so on.
#
# ## In short
#
# Index arrays broadcast together, and their shape replaces the axes that they index. The result is a copy.
#
# - Puzzles: [Paint by numbers](#puzzle=paint-by-numbers) and [Crossroads](#puzzle=crossroads).
# - Examples: [two lists with a slice between them](#example=advanced-axes-move).
# - **Next lesson: [Boolean masks and where](#lesson=boolean-masks)**
