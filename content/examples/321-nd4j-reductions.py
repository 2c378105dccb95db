# tags: total, average, statistics, norm

# %% [markdown]
# # Reductions along an axis
# The axis that you name is the one that goes. Unlike NumPy's, `var` and `std` divide by n − 1.
#
# Point at a result to see the row behind it.

# %%
from nd4j import *

x = Nd4j.create([[3.0, -4.0, 1.0], [2.0, 6.0, -2.0]])
means = x.mean(1)
products = x.prod(1)
lowest = x.min(1)
highest = x.max(1)
variances = x.var(1)
deviations = x.std(1)
l1 = x.norm1(1)
l2 = x.norm2(1)
peaks = x.normmax(1)
totals = x.sum(1)

# %% [markdown]
# The forms that end in `Number` reduce everything to a plain number.

# %%
x.sumNumber()
x.meanNumber()
x.prodNumber()
x.minNumber()
x.maxNumber()
x.varNumber()
x.stdNumber()
x.norm1Number()
x.norm2Number()
x.normmaxNumber()
