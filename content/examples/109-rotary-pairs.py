# tags: rope, position, rotate half, interleaved, transformer

# %% [markdown]
# # Rotary embeddings: two ways to pair features
# RoPE turns features in pairs, so each needs its partner, with one sign changed. Here the partner is half a row
# away. Point at a cell of `halves` to find it.

# %%
import torch

x = torch.arange(1.0, 19).view(3, 6)
first, second = x.chunk(2, dim=-1)
halves = torch.cat([-second, first], dim=-1)

# %% [markdown]
# Here it is the neighbour. Weights that were trained with one pairing give wrong answers with the other.

# %%
even, odd = x[:, 0::2], x[:, 1::2]
neighbours = torch.stack([-odd, even], -1).flatten(1)
