# tags: nonzero, condition, select

# %% [markdown]
# # Where: coordinates, or a choice
# With one input, `Where` lists the coordinates of the true cells.
#
# Point at a row of `places` for an arrow to its cell.

# %%
from nd4j import *

x = Nd4j.create([[3.0, 8.0, 1.0], [9.0, 2.0, 7.0]])
large = x.gt(5)
places = Nd4j.exec(Where(large))[0]

# %% [markdown]
# With three it chooses cell by cell. Nothing is broadcast, so all three have one shape.

# %%
chosen = Nd4j.where(large, x, Nd4j.zerosLike(x))[0]

# %% [markdown]
# The op can describe itself.

# %%
op = Where(large)
op.opName()
op.tensorflowName()
op.calculateOutputDataTypes([DataType.BOOL])
