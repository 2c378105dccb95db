# tags: matrix, view or copy

# %% [markdown]
# # Rows and columns
# One row or column is a view, and several are a copy.
#
# Compare the badges as you move the cursor through the lines.

# %%
from nd4j import *

x = Nd4j.arange(12).reshape(3, 4)
row = x.getRow(1)
column = x.slice(2, 1)  # position 2 on axis 1
rows = x.getRows(2, 0)
columns = x.getColumns(3, 1)

# %%
x.putRow(0, Nd4j.valueArrayOf([4], -1))
x.putColumn(3, Nd4j.valueArrayOf([3], -9))
