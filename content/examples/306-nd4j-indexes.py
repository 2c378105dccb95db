# tags: slicing, view, step

# %% [markdown]
# # get with NDArrayIndex
# In `interval(begin, step, end)` the step is in the middle. The result is a view.
#
# Point at a cell to see its address.

# %%
from nd4j import *

x = Nd4j.arange(24).reshape(4, 6)
view = x.get(NDArrayIndex.interval(1, 3),
             NDArrayIndex.interval(0, 2, 6))

# %% [markdown]
# `point` drops an axis, and `newAxis` adds one.

# %%
column = x.get(NDArrayIndex.all(),
               NDArrayIndex.point(-1),
               NDArrayIndex.newAxis())

# %% [markdown]
# Several `indices` cross each other, where NumPy would pair them up. They make a copy.

# %%
corners = x.get(NDArrayIndex.indices(0, 3),
                NDArrayIndex.indices(0, 5))
