# tags: add, subtract, multiply, divide, reverse

# %% [markdown]
# # Arithmetic, and its in-place forms
# A name with an `r` swaps the sides, so `x.rsub(10)` is `10 - x`.
#
# Move the cursor through the lines to see each result.

# %%
from nd4j import *

x = Nd4j.create([[1.0, 2.0, 4.0], [5.0, 8.0, 10.0]])
scaled = x.add(1).mul(3).sub(2).div(2)
inverse = x.rdiv(1)
negative = x.neg()
rest = x.rsub(10)

# %% [markdown]
# A final `i` writes in place, here through a view.

# %%
top = x.getRow(0)
top.addi(1).muli(3).subi(2).divi(2)
top.rsubi(10).rdivi(36)
top.negi()
