# tags: vision transformer, vit, patchify, tiles

# %% [markdown]
# # Cutting an image into patches
# Each 2 × 2 patch becomes one token.
#
# Point along a row of `patches` and watch it trace a square in the image.

# %%
import numpy as np
from einops import rearrange

image = np.arange(24).reshape(4, 6)
pattern = "(h dy) (w dx) -> (h w) (dy dx)"
patches = rearrange(image, pattern, dy=2, dx=2)
