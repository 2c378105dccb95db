# tags: copy, flip, new axis

# %% [markdown]
# # repeat, tile and broadcast
# `repeat` doubles each element, and `tile` the whole array.
#
# Point at a cell of `x` to see where its copies go.

# %%
from nd4j import *

x = Nd4j.arange(1, 7).reshape(2, 3)
repeated = x.repeat(1, 2)

# %%
tiled = Nd4j.tile(x, 1, 2)

# %% [markdown]
# Unlike NumPy's, this `broadcast` copies, and `reverse` works in place.

# %%
twice = Nd4j.expandDims(x, 0).broadcast(2, 2, 3)
Nd4j.reverse(x)
