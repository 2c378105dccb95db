# tags: dense, offset, order, strides

# %% [markdown]
# # Contiguity, and copies that restore it
# This block starts at offset 5 and has gaps. Its copy starts at 0 and has none.
#
# Compare the strides over the pictures.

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
Shape.isContiguousInBuffer(block)
Shape.isContiguousInBuffer(copy)
Shape.cOrFortranOrder([2, 3], block.stride(), 1)
Shape.cOrFortranOrder([2, 3], copy.stride(), 1)
Shape.strideDescendingCAscendingF(block)
Shape.getOrder(copy)
