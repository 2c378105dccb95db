# tags: memory, layout, fortran, column-major, strides

# %% [markdown]
# # 'c' and 'f' order
# One buffer can be read row by row, or column by column.
#
# Point along a row of `by_columns` and watch it jump through memory.

# %%
from nd4j import *

Nd4j.order()
buffer = Nd4j.createBuffer([1.0, 2, 3, 4, 5, 6])
by_rows = Nd4j.create(buffer, [2, 3], 'c')
by_columns = Nd4j.create(buffer, [2, 3], 'f')

# %% [markdown]
# `dup` keeps the values and changes the memory. `ravel` reads in the order that you ask for.

# %%
copy = by_rows.dup('f')
copy.ordering()
copy.stride()
copy.equals(by_rows)
flat = copy.ravel('f')
