# tags: empty, crop, padding, off by one
# hint: negative-zero-slice

# %% [markdown]
# # Trimming nothing leaves nothing
# `-0` is `0`, so with no padding to remove, `[:-padding]` ends where it starts.
#
# Change the 8 to a 7 and it works.

# %% memory=false
import numpy as np

signal = np.arange(8)
padding = -len(signal) % 4
padded = np.pad(signal, (0, padding))
trimmed = padded[:-padding]
