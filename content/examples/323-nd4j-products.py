# tags: matmul, similarity, fortran order

# %% [markdown]
# # Matrix products and distances
# Point at a cell of `product` to see its row and its column. Its strides show that `mmul` answers in 'f' order.

# %%
from nd4j import *

a = Nd4j.arange(6).reshape(2, 3)
b = Nd4j.arange(12).reshape(3, 4)
print(Shape.getMatrixMultiplyShape([2, 3], [3, 4]))
product = a.mmul(b)

# %%
u, v = a.getRow(0), a.getRow(1)
print(Transforms.dot(u, v), Transforms.cosineSim(u, v))
print(Transforms.euclideanDistance(u, v))
print(Transforms.manhattanDistance(u, v))
