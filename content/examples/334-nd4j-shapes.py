# tags: vector, matrix, squeeze, reduce, negative size

# %% [markdown]
# # Questions about shapes
# These functions take only sizes. To ND4J a row of one and a plain vector are the same shape, and a column is
# not.

# %%
from nd4j import *

row = Nd4j.arange(3).reshape(1, 3)
column = row.transpose()

# %%
for shape in [3], [1, 3], [3, 1], [2, 3]:
    print(shape, Shape.squeeze(shape),
          Shape.shapeEquals(shape, [3]),
          Shape.isVector(shape), Shape.isMatrix(shape),
          Shape.isRowVectorShape(shape),
          Shape.isColumnVectorShape(shape))

# %%
shape = [2, 3, 4]
print(Shape.resolveNegativeShapeIfNeccessary(
    shape, [-1, 4]))
print(Shape.getReducedShape(shape, [1]))
print(Shape.sizeForAxes([0, 2], shape))
print(Shape.isWholeArray(shape, 0, 1, 2))
print(Shape.wholeArrayDimension(2147483647))
print(Shape.ensureAtMinRowVector(3))
print(Shape.scalarEquals([], [1]))
Shape.assertShapeLessThan([1, 2, 3], shape)
