# tags: broadcasting, normalise, in place

# %% [markdown]
# # Arithmetic with a column vector
# The vector meets every column. Here each row is divided by its own total.
#
# Point at a share to see both numbers behind it.

# %%
from nd4j import *

x = Nd4j.create([[1.0, 1.0, 2.0], [6.0, 3.0, 1.0]])
v = x.sum(1).reshape(2, 1)
total = x.addColumnVector(v)
x_minus_v = x.subColumnVector(v)
v_minus_x = x.rsubColumnVector(v)
product = x.mulColumnVector(v)
v_over_x = x.rdivColumnVector(v)
shares = x.divColumnVector(v)

# %% [markdown]
# The forms with an `i` write in place. Each second call undoes the first.

# %%
x.addiColumnVector(v).subiColumnVector(v)
x.muliColumnVector(v).diviColumnVector(v)
x.rdiviColumnVector(v).rdiviColumnVector(v)
x.rsubiColumnVector(v).rsubiColumnVector(v)
