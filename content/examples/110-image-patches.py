# tags: vision transformer, vit, patchify, tiles

# %% [markdown]
# # Cutting an image into patches
# Each 2 × 3 patch becomes one token. Point along a row of `patches` and watch it trace a rectangle in the
# image.

# %%
import numpy as np
from einops import rearrange

image = np.arange(24).reshape(4, 6)
patches = rearrange(
    image, "(h ph) (w pw) -> (h w) (ph pw)", ph=2, pw=3
)
