# tags: unravel, ravel, address, coordinates

# %% [markdown]
# # Linear indices and offsets
# `ind2sub` counts down the columns, as 'f' order does. The outline shows where it finds number 5.

# %%
from nd4j import *

x = Nd4j.arange(12).reshape(3, 4)
print(Shape.sub2Ind([3, 4], [2, 1]))
print(Shape.ind2sub(x, 5))

# %% [markdown]
# `ind2subC` counts along the rows.

# %%
print(Shape.ind2subC(x, 5))

# %% [markdown]
# An offset is each index times its stride, added up.

# %%
print(Shape.getDouble(x, 2, 1))
print(x.get(Shape.toIndexes([2, 1])))
print(Shape.offsetFor(x, [2, 1]))
print(Shape.getOffsetUnsafe(x.shapeInfo(), 2, 1))
print(Shape.getOffset(0, [3, 4], [4, 1], 2, 1))
