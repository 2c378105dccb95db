# tags: select columns, select rows, swap columns, reorder, delete a column, sort by a column, filter rows

# %% [markdown]
# # Choosing and ordering rows and columns
# A list after the comma picks columns, in its own order. Before the comma, it picks rows.

# %%
import numpy as np

x = np.array([[30, 1, 5],
              [10, 2, 6],
              [20, 3, 7]])
chosen = x[:, [2, 0]]

# %% [markdown]
# To sort the rows by one column, ask for that column's order, and use it as the list.

# %%
order = x[:, 0].argsort()
ranked = x[order]

# %% [markdown]
# To keep the rows that pass a test, use the test as the index.

# %%
large = x[x[:, 0] > 15]
