# tags: rope, position, rotate half, interleaved, transformer

# %% [markdown]
# # Rotary embeddings: two ways to pair features
# RoPE turns features in pairs, so each needs its partner, with one sign changed. Here the partner is half a row
# away.
#
# Point at a cell of `halves` to find it.

# %%
import torch

x = torch.arange(1.0, 19).view(3, 6)
halves = torch.cat([-x[:, 3:], x[:, :3]], dim=-1)

# %% [markdown]
# Here it is the neighbour. Weights that were trained with one pairing give wrong answers with the other.

# %% memory=false
even, odd = x[:, 0::2], x[:, 1::2]
pairs = torch.stack([-odd, even], dim=-1)
neighbours = pairs.flatten(1)
