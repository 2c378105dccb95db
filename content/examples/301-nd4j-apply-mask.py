# tags: boolean mask, select, filter

# %% [markdown]
# # Masking.applyMask
# The mask covers axes 0 and 1, which merge into one axis of the rows that it keeps.
#
# Open the `applyMask` chip for its five steps, and point at the result to see which True chose each row.

# %%
from nd4j import *

x = Nd4j.arange(12).reshape(2, 3, 2)
mask = Nd4j.create([[True, False, True],
                    [False, True, True]])
kept = Masking.applyMask(x, mask, 0)
