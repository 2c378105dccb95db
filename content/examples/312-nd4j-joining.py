# tags: concatenate, stack, flatten

# %% [markdown]
# # Joining arrays
# `concat` lengthens an axis, and `stack` makes a new one.
#
# Point at a cell to see which array gave it.

# %%
from nd4j import *

a = Nd4j.arange(6).reshape(2, 3)
b = a.add(10)
below = Nd4j.vstack(a, b)
beside = Nd4j.hstack(a, b)
joined = Nd4j.concat(1, a, b)

# %%
flat = Nd4j.toFlattened('f', a, b)
stacked = Nd4j.stack(0, a, b)
