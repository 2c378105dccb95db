# tags: tad, view, sub-array

# %% [markdown]
# # Tensors along a dimension
# You name the axes to keep, and a number fixes the others. The outline shows tensor 1 of those that keep axes 0
# and 2.

# %%
from nd4j import *

x = Nd4j.arange(24).reshape(2, 3, 4)
print(x.tensorsAlongDimension(0, 2), "tensors of",
      Shape.getTADLength(x.shape(), 0, 2))
tensor = x.tensorAlongDimension(1, 0, 2)
