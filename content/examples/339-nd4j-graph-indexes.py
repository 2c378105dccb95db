# tags: slicing, negative step, normalise

# %% [markdown]
# # SameDiff: indexing and arithmetic
# `SDIndex` follows Python: bounds may be negative or `None`, and they are clamped. The step is still in the
# middle.

# %%
from nd4j import *

sd = SameDiff.create()
x = sd.var("x", Nd4j.arange(1, 13).reshape(3, 4))
backward = SDIndex.interval(None, -1, None)
mirrored = x.get(SDIndex.all(), backward).eval()

# %%
row = x.get(SDIndex.point(-1))
rest = row.rdiv(1).rsub(1).eval()
centred = x.sub(x.mean(0)).div(4).eval()
