# tags: shape, stride, offset, buffer, view

# %% [markdown]
# # Asking an array for its layout
# A view is four things: a buffer, a shape, strides and an offset.
#
# Point at a cell to see them add up to its address.

# %%
from nd4j import *

x = Nd4j.arange(20).reshape(4, 5)
v = x.get(NDArrayIndex.interval(1, 3),
          NDArrayIndex.interval(1, 2, 5))

# %%
v.shape()
v.stride()
v.offset()
v.isView()
v.rank()
v.size(0)
v.rows()
v.columns()
v.length()
v.data().length()
v.isEmpty()
v.isScalar()
v.isVector()
v.isRowVector()
v.isColumnVector()
v.isMatrix()
v.isSquare()
