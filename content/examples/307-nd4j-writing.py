# tags: write, in place, set, view

# %% [markdown]
# # put, putScalar and assign
# `put` writes into a selection. The cells that it changed are outlined.

# %%
from nd4j import *

x = Nd4j.zeros(3, 4)
x.putScalar(0, 0, 9)
x.put([NDArrayIndex.interval(1, 3),
       NDArrayIndex.interval(1, 3)], 5)

# %% [markdown]
# `assign` fills a whole array. On a view, that changes the original too.

# %%
last = x.getColumn(3)
last.assign(Nd4j.create([1.0, 2.0, 3.0]))
