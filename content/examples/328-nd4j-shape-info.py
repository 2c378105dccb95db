# tags: buffer, layout, strides, header

# %% [markdown]
# # Packed shape info
# ND4J keeps a layout in one row of integers: the rank, the sizes, the strides, the offset, the element-wise
# stride and the order, where 99 is 'c'.

# %%
from nd4j import *

x = Nd4j.arange(12).reshape(3, 4)
info = x.shapeInfo()

# %%
print(Shape.shapeInfoLength(2), Shape.toString(info))
print(Shape.rank(info), Shape.length(info))
print(Shape.shape(info), Shape.shapeOf(info))
print(Shape.strideArr(info), Shape.stride(info, 0))
print(Shape.size(info, 1), Shape.sizeUnsafe(info, 1))
print(Shape.strideUnsafe(info, 1, 2))
print(Shape.offset(info), Shape.order(info))
print(Shape.shapeToString(x))
