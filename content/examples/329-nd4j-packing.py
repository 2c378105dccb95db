# tags: buffer, layout, strides, header

# %% [markdown]
# # Packing a shape info by hand
# A packed layout is only numbers, and you can write its slots. Here it becomes that of an 'f' matrix, whose
# order is 102.

# %%
from nd4j import *

info = Shape.createShapeInformation(
    [3, 4], [1, 3], 0, -1, 'c')

# %%
Shape.setElementWiseStride(info, 1)
Shape.setOrder(info, 'f')
Shape.bufferToString(info)
real = Nd4j.zeros(3, 4, 'f').shapeInfoDataBuffer()
Shape.contentEquals(info.tolist(), real)
by_hand = Shape.toBuffer(2, 3, 4, 1, 3, 0, 1, 102)
