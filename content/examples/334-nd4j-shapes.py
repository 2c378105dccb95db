# tags: vector, matrix, squeeze, reduce, negative size

# %% [markdown]
# # Questions about shapes
# These functions take only sizes. To ND4J, a single row and a plain vector have the same shape, and a column
# does not.
#
# Look along a row of the table to see what each shape counts as.

# %%
from nd4j import *
from stridescope import show

shapes = [[3], [1, 3], [3, 1], [2, 3]]
table = Nd4j.create([
    [Shape.isVector(shape),
     Shape.isRowVectorShape(shape),
     Shape.isColumnVectorShape(shape),
     Shape.isMatrix(shape),
     Shape.shapeEquals(shape, [3])]
    for shape in shapes
])
kinds = ["vector", "row", "column", "matrix", "=[3]"]
show(table, labels=[shapes, kinds])

# %% [markdown]
# Others work out a new shape.

# %%
shape = [2, 3, 4]
Shape.squeeze([1, 3, 1, 2])
Shape.resolveNegativeShapeIfNeccessary(
    shape, [-1, 4])
Shape.getReducedShape(shape, [1])
Shape.sizeForAxes([0, 2], shape)
Shape.isWholeArray(shape, 0, 1, 2)
Shape.wholeArrayDimension(2147483647)
Shape.ensureAtMinRowVector(3)
Shape.scalarEquals([], [1])
Shape.assertShapeLessThan([1, 2, 3], shape)
