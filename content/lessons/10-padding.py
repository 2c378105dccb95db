# tags: lengths, ragged, masked mean
# library: PyTorch
# hint: mean-counts-padding

# %% [markdown]
# # Padding and sequence masks
#
# Sequences differ in length, but a tensor is a rectangle. A mask remembers which cells are real.
#
# Here are three sequences, of 4, 2 and 1 numbers. Zeros fill up the short ones. The second sequence starts with a real
# zero, so the values alone cannot tell us what is padding. We keep the lengths as well.

# %%
import torch

lengths = torch.tensor([4, 2, 1])
x = torch.tensor([[2., 4., 6., 8.],
                  [0., 6., 0., 0.],
                  [8., 0., 0., 0.]])

# %% [markdown]
# ## From lengths to a mask
#
# We compare a row of positions with a column of lengths, and [broadcasting](#lesson=broadcasting) makes the table.
#
# **Predict:** the second sequence has the length 2. What is `real[1]`?
#
# - [ ] `[True, True, True, False]` — That would be `<=`. Positions start at 0, so position 2 is already padding.
# - [x] `[True, True, False, False]` — Positions 0 and 1 are less than 2.
# - [ ] `[False, True, False, False]` — That is `x != 0`, which mistakes the real zero for padding.

# %%
positions = torch.arange(4)
real = positions < lengths[:, None]

# %% [markdown]
# Point at a cell of `real` to see the position and the length that it compares.
#
# ## The mean of each sequence
#
# PyTorch says `dim` where NumPy says `axis`.
#
# **Predict:** the second sequence is 0 and 6. We multiply by the mask, and take the mean of each row. What is `naive[1]`?
#
# - [x] `1.5` — The mean still divides by 4. The more padding a sequence has, the nearer to zero it comes out.
# - [ ] `3.0` — That is what we want. The mask makes the padding zero, but it does not make it go away.
# - [ ] `6.0` — A mean does not skip zeros.

# %%
naive = (x * real).mean(dim=1)

# %% [markdown]
# Divide the sum by the number of real cells instead.

# %%
total = (x * real).sum(dim=1)
fair = total / real.sum(dim=1)

# %% [markdown]
# ## The maximum of each sequence
#
# **Predict:** now every real cell is negative, and the padding is still zero. The last sequence is just -9. What is `top[2]`?
#
# - [x] `0.0` — The padding is larger than every real cell, so it wins.
# - [ ] `-9.0` — A maximum knows nothing of the mask. It sees four numbers, and three of them are zero.

# %%
scores = torch.where(real, -x - 1, 0)
top = scores.amax(dim=1)

# %% [markdown]
# Point at `top[2]`: it comes from the padding. Mend it by changing the `0` to `-torch.inf`, which can never win.
#
# ## In short
#
# Build the mask from the lengths. Fill the padding with what the next step ignores: 0 for a sum, and -∞ for a
# maximum. For a mean, divide by the real count.
#
# - Puzzles: [A fair average](#puzzle=fair-average) and [Full stop](#puzzle=full-stop).
# - Examples: [the last real token](#example=last-token).
# - **Next lesson: [Attention masks](#lesson=attention-masks)**
