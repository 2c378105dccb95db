# tags: depth to space, upsampling, image, super-resolution

# %% [markdown]
# # Pixel shuffle: channels into space
# Four small channels interleave into one image of twice the height and width.
#
# Point around a 2 × 2 block of `image`: it takes one pixel from every channel.

# %%
import numpy as np
from einops import rearrange

channels = np.arange(24).reshape(4, 2, 3)
pattern = "(dy dx) h w -> (h dy) (w dx)"
image = rearrange(channels, pattern, dy=2)
