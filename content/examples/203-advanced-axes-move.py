# tags: fancy indexing, integer array, shape
# hint: advanced-axes-move

# %% [markdown]
# # An axis that jumps to the front
# A slice stands between an integer and a list, so NumPy puts the list's axis first. The result is (2, 3), where
# `video[0][:, [0, 3]]` is (3, 2).
#
# Point at a row of `edges`: it is a column of the frame.

# %%
import numpy as np

video = np.arange(24).reshape(2, 3, 4)
edges = video[0, :, [0, 3]]
