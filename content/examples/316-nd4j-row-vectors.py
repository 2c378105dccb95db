# tags: broadcasting, bias, in place

# %% [markdown]
# # Arithmetic with a row vector
# The vector meets every row. Its faint copies take no memory.
#
# Move the cursor through the lines to see each result.

# %%
from nd4j import *

x = Nd4j.arange(1, 13).reshape(3, 4)
v = Nd4j.create([10.0, 20.0, 30.0, 40.0])
x_minus_v = x.subRowVector(v)
v_minus_x = x.rsubRowVector(v)
x_over_v = x.divRowVector(v)
v_over_x = x.rdivRowVector(v)
product = x.mulRowVector(v)
total = x.addRowVector(v)

# %% [markdown]
# The forms with an `i` write in place. Each second call undoes the first.

# %%
x.addiRowVector(v).subiRowVector(v)
x.muliRowVector(v).diviRowVector(v)
x.rdiviRowVector(v).rdiviRowVector(v)
x.rsubiRowVector(v).rsubiRowVector(v)
