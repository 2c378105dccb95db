# tags: dtype, truncation, normalise, cast
# hint: float-into-int

# %% [markdown]
# # Fractions that vanish
# `counts` holds integers, and so does an array that is made like it. Each share is cut to a whole number as it
# is stored.
#
# Point at a 0 in `shares` to see the fraction that it was.

# %%
import numpy as np

counts = np.array([[1, 3, 0], [0, 0, 5], [2, 1, 1]])
shares = np.zeros_like(counts)
shares[:] = counts / counts.sum(1, keepdims=True)
