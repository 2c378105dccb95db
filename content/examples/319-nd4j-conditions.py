# tags: mask, threshold, nan, infinity

# %% [markdown]
# # Conditions
# A condition is a test that waits for an array. Each row of `table` is one condition, tried on the values along
# the top.

# %%
from nd4j import *
from stridescope import show

inf, nan = float("inf"), float("nan")
values = [-3, -1, 0, 1, 3, inf, nan]
x = Nd4j.create(values)
tests = {
    "< 1": Conditions.lessThan(1),
    "<= 1": Conditions.lessThanOrEqual(1),
    "> 1": Conditions.greaterThan(1),
    ">= 1": Conditions.greaterThanOrEqual(1),
    "|x|<1": Conditions.absLessThan(1),
    "|x|<=1": Conditions.absLessThanOrEqual(1),
    "|x|>1": Conditions.absGreaterThan(1),
    "|x|>=1": Conditions.absGreaterThanOrEqual(1),
    "== 1": Conditions.equals(1),
    "!= 1": Conditions.notEquals(1),
    "nan": Conditions.isNan(),
    "inf": Conditions.isInfinite(),
    "finite": Conditions.isFinite(),
}
rows = [x.cond(test) for test in tests.values()]
table = Nd4j.vstack(rows)
show(table, labels=[list(tests), values])
