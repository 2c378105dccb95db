# tags: take_along_dim, expand, index shape
# hint: gather-does-not-broadcast

# %% [markdown]
# # A gather that keeps one feature
# `gather` gives exactly the shape of its index. This one was meant to pick each sequence's last vector, and
# gets only the first number of it.
#
# Look at the cells of `states` that were read, and then try the hint's fix.

# %%
import torch

states = torch.arange(24).view(2, 3, 4)
last = torch.tensor([2, 1]).view(2, 1, 1)
pooled = states.gather(1, last)
