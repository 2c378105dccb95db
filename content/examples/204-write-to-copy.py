# tags: chained indexing, assignment, view or copy
# hint: write-to-copy

# %% [markdown]
# # A write that goes nowhere
# A mask makes a copy, so the zeros land in an array that is thrown away at once. `prices` does not change.
#
# Look at which picture has the zeros, and then try the hint's fix.

# %%
import numpy as np

prices = np.array([[4, 9], [7, 2], [5, 8]])
sold_out = np.array([True, False, True])
prices[sold_out][:, 1] = 0
