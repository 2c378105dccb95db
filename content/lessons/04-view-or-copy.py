# %% [markdown]
# # View or copy
#
# Some results share their memory with the original. Write to one, and both change.
#
# A **view** is another way to look at the same memory. A **copy** has memory of its own. The two can hold equal numbers,
# so you only find out which you have when something is written. Here, the note at the end of a line tells you.

# %%
import numpy as np

x = np.arange(12).reshape(3, 4)

# %% [markdown]
# ## Writing to a slice
#
# **Predict:** we take the first two rows with a slice, and fill them with -1. What is `x[0, 1]` then?
#
# - [ ] `1` — A slice of a Python list is a copy. A slice of an array is not.
# - [x] `-1` — A slice is a view. `top` and `x` are two ways to reach the same memory.

# %%
top = x[:2]
top[:] = -1

# %% [markdown]
# ## Writing to a list of rows
#
# **Predict:** we start afresh with `y`, and take the same two rows with a list. What is `y[0, 1]` after the write?
#
# - [x] `1` — A list can name rows in any order, which no stride can describe. So it always gives a copy.
# - [ ] `-1` — These rows happen to be neighbours, but NumPy goes by the kind of index, and not by its values.

# %%
y = np.arange(12).reshape(3, 4)
rows = y[[0, 1]]
rows[:] = -1

# %% [markdown]
# Only `rows` has changed. Replace `[[0, 1]]` with `[0:2]`, and `y` changes too.
#
# An index directly before the `=` is another matter. `y[[0, 1]] = -1` makes no copy, and writes into `y`.
#
# ## A name is not a cell
#
# **Predict:** `left` and `right` are both views of a row of zeros. We add 1 to each, in two spellings. What is `z`?
#
# - [ ] `[1, 1, 1, 1]` — `right + 1` is a new array. The `=` only moves the name `right` to it.
# - [ ] `[0, 0, 0, 0]` — `+=` writes into the memory that `left` looks at, and that belongs to `z`.
# - [x] `[1, 1, 0, 0]` — `+=` writes in place. `right = right + 1` makes a new array, and leaves `z` alone.

# %%
z = np.zeros(4, dtype=int)
left, right = z[:2], z[2:]
right = right + 1
left += 1

# %% [markdown]
# Put `.copy()` after `z[:2]`, and `z` stays all zeros.
#
# | Gives a view | Gives a copy |
# | --- | --- |
# | Slices, `None`, `.T`, an integer that picks a row | Lists and masks as an index, arithmetic, `.copy()` |
#
# **To keep:** if strides can describe an index, it gives a view. When unsure, ask `np.shares_memory(a, b)`.
#
# Two bugs come of this: [a write that is lost](#example=write-to-copy) and [a swap that fails](#example=swap-through-view).
# Next lesson: [Reshape or transpose](#lesson=reshape-or-transpose).
