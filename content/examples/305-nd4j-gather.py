# tags: take, lookup, indices

# %% [markdown]
# # Gather and Squeeze
# The indices replace one axis, and may repeat.
#
# Point at a column of `picked` to follow its arrow.

# %%
from nd4j import *

x = Nd4j.arange(12).reshape(3, 4)
indices = Nd4j.createFromArray(3, 0, 3)
picked = Nd4j.gather(x, indices, 1)

# %% [markdown]
# One index leaves an axis of size 1, and squeezing it away is a view. Each op has three spellings.

# %%
row = Nd4j.exec(Gather(x, [1], 0))[0]
by_class = Nd4j.exec(Squeeze(row, 0))[0]
by_base = Nd4j.base().squeeze(row, 0)
vector = Nd4j.squeeze(row, 0)
