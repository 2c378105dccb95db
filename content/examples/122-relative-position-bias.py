# tags: attention, toeplitz, t5, lookup, distance

# %% [markdown]
# # Relative position bias
# One learned number for each clipped distance is spread along a whole diagonal.
#
# Point at a value of `table` to light its diagonal.

# %%
import numpy as np

table = np.array([-2.0, -0.5, 1.0, 0.5, -1.0])
position = np.arange(6)
distance = position - position[:, None]
bucket = distance.clip(-2, 2) + 2
bias = table[bucket]
