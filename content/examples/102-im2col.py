# tags: convolution, unfold, strides, image

# %% [markdown]
# # im2col: a convolution as one matrix product
# Every 2 × 2 window of the image becomes a row. The windows overlap, so the rows need a copy.
#
# Point at a pixel of `image` to see every row that repeats it.

# %%
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

image = np.arange(12).reshape(3, 4)
windows = sliding_window_view(image, (2, 2))
columns = windows.reshape(-1, 4)

# %% [markdown]
# The convolution is now a product with the flattened kernel.

# %%
kernel = np.array([1, 2, 0, -1])
output = (columns @ kernel).reshape(2, 3)
