# tags: mask, attention, block diagonal, sequence packing, position ids

# %% [markdown]
# # Packed documents
# Three documents share one row of tokens, and none may see another. Comparing each token's document with every
# other's gives the blocks, and `tril` makes them causal.

# %%
import torch

lengths = torch.tensor([3, 2, 4])
document = torch.arange(3).repeat_interleave(lengths)
allowed = (document[:, None] == document).tril()

# %% [markdown]
# Positions start again in each document. Point at one to see which start was taken off.

# %%
starts = lengths.cumsum(0) - lengths
positions = torch.arange(9) - starts[document]
