# tags: padding, pooling, lengths, classification

# %% [markdown]
# # The last real token of each sequence
# With padding on the right, `[:, -1]` is mostly padding. Pairing each row with its own length finds the real
# end.
#
# Point at `last` to see both indices.

# %%
import numpy as np

states = np.array([[11, 12, 13, 0, 0],
                   [21, 0, 0, 0, 0],
                   [31, 32, 33, 34, 35]])
lengths = np.array([3, 1, 5])
rows, ends = np.arange(3), lengths - 1
last = states[rows, ends]
