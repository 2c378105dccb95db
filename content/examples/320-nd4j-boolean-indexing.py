# tags: clean, nan, count, search

# %% [markdown]
# # Finding and replacing by a condition
# `replaceWhere` writes over the cells that meet a condition, in place.

# %%
from nd4j import *

inf, nan = float("inf"), float("nan")
x = Nd4j.create([[2.0, nan, -1.0], [inf, -4.0, 3.0]])
x.isNaN().any()
x.isInfinite().any()
BooleanIndexing.replaceWhere(
    x, 0, Conditions.notFinite())

# %% [markdown]
# The same conditions count, test and find.

# %%
negative = Conditions.lessThan(0)
Nd4j.exec(MatchCondition(x, negative))
BooleanIndexing.and_(x, negative)
BooleanIndexing.or_(x, negative)
BooleanIndexing.firstIndex(x, negative)
BooleanIndexing.lastIndex(x, negative)
found = x.match(negative)
x.replaceWhere(x.neg(), negative)
