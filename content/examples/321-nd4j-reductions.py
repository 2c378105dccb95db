# tags: total, average, statistics, norm

# %% [markdown]
# # Reductions along an axis
# The axis that you name is the one that goes. Point at a result to see the row behind it. Unlike NumPy's, `var`
# and `std` divide by n − 1.

# %%
from nd4j import *

x = Nd4j.create([[3.0, -4.0, 1.0], [2.0, 6.0, -2.0]])
means, products = x.mean(1), x.prod(1)
lowest, highest = x.min(1), x.max(1)
variances, deviations = x.var(1), x.std(1)
l1, l2, peak = x.norm1(1), x.norm2(1), x.normmax(1)
totals = x.sum(1)

# %% [markdown]
# The forms that end in `Number` reduce everything to a plain number.

# %%
print(x.sumNumber(), x.meanNumber(), x.prodNumber())
print(x.minNumber(), x.maxNumber())
print(x.varNumber(), x.stdNumber())
print(x.norm1Number(), x.norm2Number())
print(x.normmaxNumber())
