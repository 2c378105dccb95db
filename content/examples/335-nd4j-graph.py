# tags: lazy, feed, linear layer, evaluate

# %% [markdown]
# # SameDiff: a graph with a placeholder
# Calls on a graph only plan the work. `eval` does it.
#
# Open its chip for one part for each op.

# %%
from nd4j import *

sd = SameDiff.create()
x = sd.placeHolder("x", DataType.FLOAT, -1, 3)
w = sd.var("w", Nd4j.arange(6).reshape(3, 2))
b = sd.constant("b", Nd4j.arange(2))
y = x.mmul(w).add("y", b)
feed = {"x": Nd4j.eye(3).mul(2)}
result = y.eval(feed)

# %% [markdown]
# Variables have names, and `output` evaluates several at once.

# %%
mean = sd.mean("mean", sd.mmul(x, w), 0)
sd.hasVariable("y")
sd.getVariable("y").name()
means = sd.output(feed, "y", "mean")["mean"]
