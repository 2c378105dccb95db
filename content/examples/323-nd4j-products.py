# tags: matmul, similarity, fortran order

# %% [markdown]
# # Matrix products and distances
# `mmul` answers in 'f' order, as the strides of `product` show.
#
# Point at one of its cells to see a row and a column.

# %%
from nd4j import *

a = Nd4j.arange(6).reshape(2, 3)
b = Nd4j.arange(12).reshape(3, 4)
Shape.getMatrixMultiplyShape([2, 3], [3, 4])
product = a.mmul(b)

# %%
u, v = a.getRow(0), a.getRow(1)
Transforms.dot(u, v)
Transforms.cosineSim(u, v)
Transforms.euclideanDistance(u, v)
Transforms.manhattanDistance(u, v)
