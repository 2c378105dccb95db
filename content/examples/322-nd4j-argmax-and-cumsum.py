# tags: position, largest, running total, scan

# %% [markdown]
# # argMax and cumsum
# `argMax` gives the position of the first largest value.
#
# Point at one to see the row that it searched.

# %%
from nd4j import *

x = Nd4j.create([[3.0, 9.0, 1.0, 9.0],
                 [7.0, 2.0, 8.0, 4.0]])
smallest = Nd4j.argMin(x, 1)
down = Nd4j.argMax(x, 0)
largest = x.argMax(1)

# %% [markdown]
# A running sum has more sources with each step.

# %%
in_place = x.dup().cumsumi(0)
running = x.cumsum(1)
