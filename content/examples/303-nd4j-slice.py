# tags: window, crop, begin, size, backward

# %% [markdown]
# # Slice and its gradient
# A slice takes a beginning and a size, where Python takes an end. A size of −1 runs to the end of its axis.

# %%
from nd4j import *

x = Nd4j.arange(20).reshape(4, 5)
window = Nd4j.slice(x, [1, 2], [2, -1])

# %% [markdown]
# `SliceBp` is the way back: zeros, with the gradient in the window.

# %%
upstream = Nd4j.onesLike(window)
gradient = Nd4j.exec(
    SliceBp(x, upstream, [1, 2], [2, 3]))[0]

# %% [markdown]
# An op is also an object, which describes itself and waits to be run.

# %%
op = Slice(x, [1, 2], [2, 3])
op.opName()
op.tensorflowName()
op.calculateOutputDataTypes([DataType.FLOAT])
same = Nd4j.getExecutioner().exec(op)[0]
