# tags: depth to space, upsampling, image, super-resolution

# %% [markdown]
# # Pixel shuffle: channels into space
# Four small channels interleave into one image of twice the height and width. Each 2 × 2 block of the result
# takes one pixel from every channel.

# %%
import numpy as np
from einops import rearrange

channels = np.arange(24).reshape(4, 2, 3)
image = rearrange(
    channels, "(dy dx) h w -> (h dy) (w dx)", dy=2
)
