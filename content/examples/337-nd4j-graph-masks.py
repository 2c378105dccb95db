# tags: condition, padding, compare, lengths

# %% [markdown]
# # SameDiff: masks and choices
# In a graph, `where` takes its condition last.
#
# Open the chip of `eval` to step through the ops.

# %%
from nd4j import *

sd = SameDiff.create()
x = sd.var("x", Nd4j.arange(1, 13).reshape(3, 4))
is_real = sd.sequenceMask([4, 1, 2], 4)
chosen = sd.where(x, x.neg(), is_real).eval()

# %% [markdown]
# Comparisons give BOOL variables, which a cast turns into numbers to count.

# %%
def count(test):
    total = test.castTo(DataType.INT).sum()
    return total.eval().getInt(0)

count(x.lt(6))
count(x.lte(6))
count(x.eq(6))
count(x.neq(6))
count(x.gte(6))
ones = sd.castTo(x.gt(6), DataType.FLOAT).eval()
