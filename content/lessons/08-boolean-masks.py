# %% [markdown]
# # Boolean masks and where
#
# Choose cells by a condition: pull them out, or leave them in place and replace the rest.
#
# A comparison gives a **mask**, with True or False for each cell. True is green, and False is hatched.
# **Change the 0**, and watch the mask follow.

# %%
import numpy as np

x = np.array([[ 3, -1,  4, -2],
              [-5, -3, -1, -4],
              [ 2,  6, -2,  5]])
mask = x > 0

# %% [markdown]
# ## A mask pulls cells out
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
# ## `where` keeps the shape
#
# `np.where(mask, a, b)` takes from `a` where the mask is True, and from `b` elsewhere.
#
# **Predict:** we keep the positive cells in both ways, and take the mean. `kept.mean()` is 4. Is it true that `filled.mean() == 4`?
#
# - [ ] `True` — The sums are equal. But the seven zeros are cells too, and a mean counts them.
# - [x] `False` — `filled` still has 12 cells, so its mean is 20 / 12.

# %%
filled = np.where(mask, x, 0)
print(kept.mean(), filled.mean())

# %% [markdown]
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
# ## Ones and zeros are not a mask
#
# **Predict:** `flags` is `[1, 0, 1]`, as integers, which is how tokenizers give their masks. What is `x[flags].shape`?
#
# - [ ] `(2, 4)` — That needs the dtype `bool`. Integers are positions.
# - [x] `(3, 4)` — They are read as positions: row 1, row 0, and row 1 again.

# %%
flags = np.array([1, 0, 1])
wrong = x[flags]

# %% [markdown]
# Mend it with `x[flags == 1]`. To combine masks, use `&`, `|` and `~`, with brackets around each comparison: `(x > 0) & (x < 5)`.
#
# **To keep:** `x[mask]` drops cells and flattens the axes that it covers. `where` keeps the shape.
#
# Practise with [Spoiled rows](#puzzle=spoiled-rows) and [Fill the holes](#puzzle=fill-the-holes).
# Next lesson: [Gather and scatter](#lesson=gather-and-scatter).
