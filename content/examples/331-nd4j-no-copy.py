# tags: view or copy, element-wise stride, gap

# %% [markdown]
# # newShapeNoCopy: when a reshape is free
# Every second column is one even walk through memory, so it can take any shape without a copy.

# %%
from nd4j import *

x = Nd4j.arange(12).reshape(3, 4)
every = NDArrayIndex.all()
even = x.get(every, NDArrayIndex.interval(0, 2, 4))
even.elementWiseStride()
flat = Shape.newShapeNoCopy(even, [6], False)

# %% [markdown]
# The first two columns leave a gap after each row, which no single stride can cross.

# %%
left = x.get(every, NDArrayIndex.interval(0, 2))
Shape.elementWiseStride([3, 2], [4, 1], False)
print(Shape.newShapeNoCopy(left, [6], False))
