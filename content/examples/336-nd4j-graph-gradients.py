# tags: backward, loss, autodiff

# %% [markdown]
# # SameDiff: gradients through a mask and a gather
# Row 2 is picked twice, so its gradient adds up. Row 1 is never picked, and gets none.

# %%
from nd4j import *

sd = SameDiff.create()
x = sd.var("x", Nd4j.arange(8).reshape(4, 2))
picked = sd.gather(x, [2, 0, 2, 3], 0)
picked.sum().markAsLoss()
gradient = sd.calculateGradients(None, "x")["x"]

# %% [markdown]
# Only what a mask keeps has a gradient.

# %%
kept = Masking.applyMask(sd, x, x.gt(4), 0)
sd.setLossVariables(sd.sum(kept.mul(kept)))
masked = sd.calculateGradients(None, "x")["x"]
