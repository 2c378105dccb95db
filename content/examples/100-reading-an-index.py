# tags: indexing, fancy indexing, None, newaxis, ellipsis, slice, negative index, reverse, flip, every other row

# %% [markdown]
# # Reading an index
# Each part between the commas acts on one axis, from the left. `None` uses up no axis, and adds one of length 1.
#
# Here `:` keeps the 3 rows, and the list picks 2 of the columns. Point at a cell to see where it came from.

# %%
import numpy as np

x = np.arange(12).reshape(3, 4)
y = x[:, None, [0, 2]]

# %% [markdown]
# A negative position counts from the end, and a negative step walks backwards. Click on each line to draw it.

# %% memory=false
last = x[-1]
every_other = x[::2]
flipped = x[:, ::-1]

# %% [markdown]
# The ellipsis, `...`, stands for as many `:` as there are axes left over.

# %% memory=false
cube = np.arange(24).reshape(2, 3, 4)
firsts = cube[..., 0]

# %% [markdown]
# The lessons on [slices](#lesson=slices) and [integer indexing](#lesson=integer-indexing) go further.
