# tags: rolling, moving average, strides, time series

# %% [markdown]
# # Sliding windows without a copy
# Both axes of `windows` step one element through the same memory, so its rows overlap.
#
# Point at a value of `signal` to see every window that reads it.

# %%
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

signal = np.array([3, 9, 6, 0, 3, 12, 6, 9])
windows = sliding_window_view(signal, 3)

# %%
moving_average = windows.mean(axis=1)
