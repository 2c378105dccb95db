# tags: take_along_axis, scatter_add, duplicate indices
# library: PyTorch
# hint: duplicate-index-write

# %% [markdown]
# # Gather and scatter
#
# Let every row choose its own positions, to read from or to write to.
#
# We move to PyTorch. `x.gather(1, index)` fills each cell of the result from **the same row** of `x`, at the column that
# `index` holds there: `out[i, j] = x[i, index[i, j]]`. NumPy calls this `take_along_axis`.
#
# **Point at a cell** of `out`, and follow its arrow. Then change a number in `index`.

# %%
import torch

x = torch.tensor([[10, 11, 12, 13],
                  [20, 21, 22, 23],
                  [30, 31, 32, 33]])
index = torch.tensor([[3, 0],
                      [1, 1],
                      [0, 2]])
out = x.gather(1, index)

# %% [markdown]
# ## The other axis
#
# The first argument says which coordinate the index replaces. A cell keeps its other coordinates.
#
# **Predict:** we gather along axis 0, with the index `[[2, 0, 1, 0]]`. What is `down`?
#
# - [ ] `[[12, 10, 11, 10]]` — That is axis 1, where the index names columns.
# - [x] `[[30, 11, 22, 13]]` — Each cell stays in its column, and the index names its row.
# - [ ] `[[30, 10, 20, 10]]` — The rows are right. But each cell reads from its own column, and not from the first.

# %%
which = torch.tensor([[2, 0, 1, 0]])
down = x.gather(0, which)

# %% [markdown]
# The result always has the shape of the index.
#
# ## Scatter
#
# With gather, the index says where each value comes **from**. With scatter, it says where each value goes **to**.
#
# **Predict:** we scatter `[10, 20, 30]` into zeros, with the index `[2, 0, 1]`. What is `sent`?
#
# - [ ] `[30, 10, 20]` — That is a gather: it fetches from positions 2, 0 and 1.
# - [ ] `[10, 20, 30]` — The values would stay in place only with the index `[0, 1, 2]`.
# - [x] `[20, 30, 10]` — The 10 goes to position 2, 20 goes to position 0, and 30 goes to position 1.

# %%
values = torch.tensor([10, 20, 30])
to = torch.tensor([2, 0, 1])
empty = torch.zeros(3, dtype=torch.long)
sent = empty.scatter(0, to, values)

# %% [markdown]
# ## When arrows collide
#
# Reading a cell twice does no harm. Writing to it twice does.
#
# **Predict:** we count the votes `[1, 3, 1, 1]` with `+=`. Candidate 1 has three of them. What is `tally[1]`?
#
# - [x] `1` — All the cells are read first, then 1 is added, and then they are written. So the same 1 is written three times.
# - [ ] `3` — A loop would give 3. This is one read and one write, and the read sees only zeros.

# %%
votes = torch.tensor([1, 3, 1, 1])
tally = torch.zeros(4, dtype=torch.long)
tally[votes] += 1

# %% [markdown]
# To add up what collides, say so: `scatter_add` in PyTorch, or `np.add.at` in NumPy. Point at the 3 in `counted` to see its three votes.

# %%
ones = torch.ones_like(votes)
start = torch.zeros(4, dtype=torch.long)
counted = start.scatter_add(0, votes, ones)

# %% [markdown]
# ## In short
#
# Gather reads where the index points, and scatter writes there. If an index can repeat, decide what a collision means.
#
# - Puzzles: [One from each shelf](#puzzle=one-from-each-shelf) and [League table](#puzzle=league-table).
# - Examples: [sums by segment](#example=segment-sums).
# - **Next lesson: [Padding and sequence masks](#lesson=padding)**
