# tags: expand, broadcast, stride 0, alias
# hint: write-to-expanded

# %% [markdown]
# # One write that changes every row
# `expand` gives three rows over the memory of one. Marking a cell of the first marks it in all.
#
# Point at any 1 to see that all three have one address.

# %%
import torch

start = torch.zeros(1, 5)
visited = start.expand(3, 5)
visited[0, 2] = 1
