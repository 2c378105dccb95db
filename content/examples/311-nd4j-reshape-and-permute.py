# tags: view or copy, axes, strides

# %% [markdown]
# # reshape, permute and transpose
# Moving axes changes only the strides.
#
# Point at a cell of `moved` to see the same address in both arrays.

# %%
from nd4j import *

x = Nd4j.arange(12).reshape(2, 2, 3)
reversed_axes = x.transpose()
swapped = x.swapAxes(0, 1)
moved = x.permute(2, 0, 1)

# %% [markdown]
# No strides can merge the first two axes of `moved`, so this reshape copies.

# %%
merged = moved.reshape(6, 2)
