# tags: factory, constant, range, random, data type

# %% [markdown]
# # Making arrays
# As in Java, a list of integers is a shape and a list of floats is data.
#
# Move the cursor through the lines to see each array.

# %%
from nd4j import *

of_shape = Nd4j.create([2, 3])
of_data = Nd4j.create([2.0, 3.0])
zeros = Nd4j.zeros(DataType.INT, 2, 3)
ones = Nd4j.ones(2, 3)
number = Nd4j.scalar(7.0)
identity = Nd4j.eye(4)
ramp = Nd4j.linspace(0, 1, 4)
diagonal = Nd4j.diag(ramp.add(1))

# %%
Nd4j.getRandom().setSeed(1)
uniform = Nd4j.rand(3, 4)
normal = Nd4j.randn(3, 4)
