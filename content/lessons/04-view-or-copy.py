# tags: shares_memory, alias, in place, clone, original changes

# %% [markdown]
# # View or copy
#
# Some results share their memory with the original. Write to one, and both change.
#
# A **view** is another way to look at the same memory. A **copy** has memory of its own. The two can hold equal numbers,
# so you only find out which you have when something is written.
#
# Here a badge tells you. **Click on each of the last two lines**, and compare.

# %%
import numpy as np

a = np.array([[0, 1, 2],
              [3, 4, 5]])
spare = a.copy()
turned = a.T

# %% [markdown]
# ## Writing to a slice
#
# **Predict:** `x` counts from 0 to 11. We take its first two rows with a slice, and fill them with -9. What is `x[0, 1]` then?
#
# - [ ] `1` — A slice of a Python list is a copy. A slice of an array is not.
# - [x] `-9` — A slice is a view. `top` and `x` are two ways to reach the same memory.

# %%
x = np.arange(12).reshape(3, 4)
top = x[:2]
top[:] = -9

# %% [markdown]
# ## Writing to a list of rows
#
# **Predict:** we start afresh with `y`, and take the same two rows with a list. What is `y[0, 1]` after the write?
#
# - [x] `1` — A list can name rows in any order, which no stride can describe. So it always gives a copy.
# - [ ] `-9` — These rows happen to be neighbours, but NumPy goes by the kind of index, and not by its values.

# %%
y = np.arange(12).reshape(3, 4)
rows = y[[0, 1]]
rows[:] = -9

# %% [markdown]
# Only `rows` has changed. Replace `[[0, 1]]` with `[0:2]`, and `y` changes too.
#
# An index directly before the `=` is another matter. `y[[0, 1]] = -9` makes no copy, and writes into `y`.
#
# ## Two ways to add one
#
# **Predict:** `left` and `right` are both views of a row of zeros. We add 1 to each, in two spellings. What is `z`?
#
# - [ ] `[1, 1, 1, 1]` — `right + 1` is a new array. The `=` only moves the name `right` to it.
# - [ ] `[0, 0, 0, 0]` — `+=` writes into the memory that `left` looks at, and that belongs to `z`.
# - [x] `[1, 1, 0, 0]` — Only `+=` writes in place. The other line makes a new array, and leaves `z` alone.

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
# ## In short
#
# Slices give views, and lists and masks give copies. When unsure, ask `np.shares_memory(a, b)`.
#
# - Examples: [a write that is lost](#example=write-to-copy) and [a swap that fails](#example=swap-through-view).
# - **Next lesson: [Reshape or transpose](#lesson=reshape-or-transpose)**
