# tags: tad, view, sub-array

# %% [markdown]
# # Tensors along a dimension
# You name the axes to keep, and a number fixes the others.
#
# Look at the outline: it is tensor 1 of the three that keep axes 0 and 2.

# %%
from nd4j import *

x = Nd4j.arange(24).reshape(2, 3, 4)
x.tensorsAlongDimension(0, 2)
Shape.getTADLength(x.shape(), 0, 2)
tensor = x.tensorAlongDimension(1, 0, 2)
