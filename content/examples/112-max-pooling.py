# tags: downsampling, image, blocks

# %% [markdown]
# # Max pooling as a reduction
# Pooling splits each axis into blocks and reduces inside them.
#
# Point at a cell of `pooled` to see where it came from.

# %%
import numpy as np
from einops import reduce

image = np.array([[1, 7, 2, 0, 4, 3],
                  [3, 2, 9, 1, 0, 5],
                  [0, 1, 3, 2, 8, 6],
                  [4, 2, 1, 6, 2, 7]])
pooled = reduce(image, "(h 2) (w 2) -> h w", "max")
