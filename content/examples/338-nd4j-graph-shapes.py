# tags: dynamic shape, flatten, axes

# %% [markdown]
# # SameDiff: shapes that are computed
# A shape can be a variable too. This graph merges all axes but the last, whatever their sizes turn out to be.

# %%
from nd4j import *

sd = SameDiff.create()
x = sd.placeHolder("x", DataType.FLOAT, -1, -1, -1)
leading = sd.prod(sd.slice(sd.shape(x), [0], [2]))
last = sd.slice(x.shape(), [2], [1])
rows = sd.reshape(x, sd.concat(0, leading, last))
feed = {"x": Nd4j.arange(12).reshape(2, 2, 3)}
merged = rows.eval(feed)

# %%
x.rank().eval(feed)
sd.rank(rows).eval(feed)
x.shape().prod().eval(feed)
column = sd.permute(x.reshape(1, -1), 1, 0)
flat = sd.squeeze(column, 1).eval(feed)
moved = x.permute(2, 0, 1).eval(feed)
