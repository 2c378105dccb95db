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
Shape.shapeInfoLength(2)
Shape.toString(info)
Shape.rank(info)
Shape.length(info)
Shape.shape(info)
Shape.shapeOf(info)
Shape.strideArr(info)
Shape.stride(info, 0)
Shape.size(info, 1)
Shape.sizeUnsafe(info, 1)
Shape.strideUnsafe(info, 1, 2)
Shape.offset(info)
Shape.order(info)
print(Shape.shapeToString(x))
