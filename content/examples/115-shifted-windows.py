# tags: swin, roll, vision transformer, mask, partition

# %% [markdown]
# # Shifted windows
# A Swin block rolls the image by half a window before it cuts it up.
#
# Point at the last window: its pixels come from all four corners.

# %% memory=false
import torch

image = torch.arange(16).view(4, 4)
rolled = image.roll((-1, -1), dims=(0, 1))
blocks = rolled.view(2, 2, 2, 2).transpose(1, 2)
windows = blocks.reshape(4, 4)

# %% [markdown]
# Pixels that wrapped round are not real neighbours, so each window gets a mask that keeps its regions apart.

# %%
side = torch.tensor([0, 0, 0, 1])
region = (2 * side[:, None] + side).view(2, 2, 2, 2)
region = region.transpose(1, 2).reshape(4, 4)
allowed = region[:, :, None] == region[:, None, :]
bias = torch.where(allowed, 0, -100)
