# tags: mask, attention, block diagonal, sequence packing, position ids

# %% [markdown]
# # Packed documents
# Three documents share one row of tokens, and none may see another. Comparing each token's document with every
# other's gives the blocks, and a triangle makes them causal.
#
# Point at a cell of `allowed` to see which of the two forbids it.

# %%
import torch

lengths = torch.tensor([2, 3, 2])
document = torch.arange(3).repeat_interleave(lengths)
same = document[:, None] == document
causal = torch.ones(7, 7, dtype=torch.bool).tril()
allowed = same & causal

# %% [markdown]
# Positions start again in each document. Point at one to see which start was taken off.

# %%
starts = lengths.cumsum(0) - lengths
own_start = starts[document]
place = torch.arange(7)
positions = place - own_start
