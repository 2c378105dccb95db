# tags: classes, encoding, identity, broadcasting

# %% [markdown]
# # One-hot labels
# Each label picks its row of the identity matrix.
#
# Point at a 1 to see the label that chose it.

# %%
import numpy as np

labels = np.array([2, 0, 3, 2, 1])
one_hot = np.eye(4, dtype=int)[labels]

# %% [markdown]
# With many classes the identity is large. A comparison that broadcasts needs none.

# %%
is_class = labels[:, None] == np.arange(4)
