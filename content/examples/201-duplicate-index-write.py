# tags: histogram, add.at, bincount, scatter
# hint: duplicate-index-write

# %% [markdown]
# # Counts that never pass 1
# `counts[words] += 1` reads every cell first and then writes, so a word that comes three times is counted once.
#
# Look at the repeat counts on `counts`, and then try the hint's fix.

# %%
import numpy as np

words = np.array([2, 0, 2, 3, 2, 0])
counts = np.zeros(5, dtype=int)
counts[words] += 1
