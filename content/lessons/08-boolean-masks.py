# tags: filter, condition, boolean indexing, True, False
# hint: integer-mask

# %% [markdown]
# # Boolean masks and where
#
# Choose cells by a condition: pull them out, or leave them in place and replace the rest.
#
# A comparison gives a **mask**, with True or False for each cell. True is green, and False is hatched.
# **Point at a cell** of the mask to see the number that it tests.

# %%
import numpy as np

x = np.array([[ 3, -1,  4, -2],
              [-5, -3, -1, -4],
              [ 2,  6, -2,  5]])
mask = x > 0

# %% [markdown]
# ## A mask as an index
#
# **Predict:** the mask is True in 5 cells, which lie in 2 of the rows. What is `x[mask].shape`?
#
# - [ ] `(3, 4)` — The other cells are left out. They do not become zeros.
# - [ ] `(2, 3)` — One row has 2 cells and the other has 3, so they make no rectangle.
# - [x] `(5,)` — The chosen cells are read row by row into one flat axis.

# %%
kept = x[mask]

# %% [markdown]
# Point at a cell of `kept` to see which True it was. Its length depends on the values, so you cannot know it from the shapes.
#
# ## Choosing with `where`
#
# `np.where(mask, a, b)` takes from `a` where the mask is True, and from `b` elsewhere.
#
# **Predict:** we take from `x` where it is positive, and 0 elsewhere. The middle row has no True at all. What is `filled[1]`?
#
# - [ ] `[2, 6, 0, 5]` — That is the last row. No row is dropped, so none moves up.
# - [ ] `[-5, -3, -1, -4]` — That would be `np.where(mask, 0, x)`. True takes the first of the two.
# - [x] `[0, 0, 0, 0]` — Every cell stays in its place, and each False takes the 0.

# %%
filled = np.where(mask, x, 0)

# %% [markdown]
# The zeros are cells like any other. `kept.mean()` is 20 / 5, but `filled.mean()` is 20 / 12.
#
# ## A mask with fewer axes
#
# **Predict:** `has_any` is `[True, False, True]`, with one entry for each row. What is `x[has_any].shape`?
#
# - [x] `(2, 4)` — A mask as an index covers the first axes. Each True keeps a whole row.
# - [ ] `(8,)` — Only the axes that the mask covers are merged. It does not cover the columns.
# - [ ] An `IndexError` — Broadcasting lines up on the right, and would fail. An index lines up on the left.

# %%
has_any = mask.any(axis=1)
rows = x[has_any]

# %% [markdown]
# ## Ones and zeros
#
# **Predict:** `flags` is `[1, 0, 1]`, as integers, which is how tokenizers give their masks. What is `x[flags].shape`?
#
# - [ ] `(2, 4)` — That needs the dtype `bool`. Integers are positions.
# - [x] `(3, 4)` — They are read as positions: row 1, row 0, and row 1 again.

# %%
flags = np.array([1, 0, 1])
wrong = x[flags]

# %% [markdown]
# Mend it with `x[flags == 1]`. To combine masks, use `&`, `|` and `~`, with parentheses around each comparison: `(x > 0) & (x < 5)`.
#
# ## In short
#
# `x[mask]` drops cells and flattens the axes that it covers. `where` keeps the shape.
#
# - Puzzles: [One bad apple](#puzzle=spoiled-rows) and [Fill the holes](#puzzle=fill-the-holes).
# - Examples: [two masks in one index](#example=paired-indices).
# - **Next lesson: [Gather and scatter](#lesson=gather-and-scatter)**
