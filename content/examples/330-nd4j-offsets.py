# tags: unravel, ravel, address, coordinates

# %% [markdown]
# # Linear indices and offsets
# `ind2sub` counts down the columns, as 'f' order does. The outline shows where it finds number 5.

# %%
from nd4j import *

x = Nd4j.arange(12).reshape(3, 4)
Shape.sub2Ind([3, 4], [2, 1])
Shape.ind2sub(x, 5)

# %% [markdown]
# `ind2subC` counts along the rows.

# %%
Shape.ind2subC(x, 5)

# %% [markdown]
# An offset is each index times its stride, added up.

# %%
Shape.getDouble(x, 2, 1)
x.get(Shape.toIndexes([2, 1]))
Shape.offsetFor(x, [2, 1])
Shape.getOffsetUnsafe(x.shapeInfo(), 2, 1)
Shape.getOffset(0, [3, 4], [4, 1], 2, 1)
