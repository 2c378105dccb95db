# tags: dense, offset, order, strides

# %% [markdown]
# # Contiguity, and copies that restore it
# This block starts at offset 5 and has gaps. Its copy starts at 0 and has none: point at a cell to compare its
# two addresses.

# %%
from nd4j import *

x = Nd4j.arange(12).reshape(3, 4)
block = x.get(NDArrayIndex.interval(1, 3),
              NDArrayIndex.interval(1, 4))
if_needed = Shape.toOffsetZero(block)
for_mmul = Shape.toMmulCompatible(block)
own_order = Shape.toOffsetZeroCopyAnyOrder(block)
copy = Shape.toOffsetZeroCopy(block, 'f')

# %%
for a in block, copy:
    print(Shape.getOrder(a),
          Shape.isContiguousInBuffer(a),
          Shape.cOrFortranOrder(a.shape(), a.stride(), 1),
          Shape.strideDescendingCAscendingF(a))
