# tags: offset, contiguous, address, layout, bytes

# %% [markdown]
# # Memory and strides
#
# Memory is one flat row of numbers. Strides are how a tensor finds its cells in it.
#
# `line` is 12 numbers, side by side in memory. `x` shows those same numbers as 3 rows of 4. Each number here equals its
# own place in memory, so you can read the places off the picture.
#
# One step along a row of `x` moves 1 place. One step down moves 4. These are its **strides**, `(4, 1)`, which the memory
# picture draws as arcs. **Point at a cell** of `x` to see the sum that finds it.

# %%
import numpy as np

line = np.arange(12)
x = line.reshape(3, 4)

# %% [markdown]
# ## NumPy counts in bytes
#
# An `int64` takes 8 bytes, so NumPy gives those strides as `(32, 8)`. PyTorch counts elements, and would say `(4, 1)`.
#
# **Predict:** `t` is the transpose of `x`, with the shape `(4, 3)`. In bytes, what is `t.strides`?
#
# - [ ] `(24, 8)` — Those are the strides of a fresh array with 3 numbers in a row. A transpose makes no fresh array.
# - [ ] `(32, 8)` — With the same strides it would read the numbers in the same directions as `x`.
# - [x] `(8, 32)` — No number moves. The two lengths swap places, and so do the two strides.

# %%
t = x.T

# %% [markdown]
# Point along the first row of `t`, and watch the ring jump 4 places at a time in memory. A transpose takes no longer for a
# billion numbers than for twelve.
#
# ## Longer steps
#
# **Predict:** `even` takes every second column of `x`. In bytes, what is `even.strides`?
#
# - [ ] `(16, 8)` — That would be a packed copy with 2 numbers in a row. The numbers stay where they are.
# - [x] `(32, 16)` — A step along the row now skips a number. The next row is as far away as ever.
# - [ ] `(64, 8)` — That would be every second row.

# %%
even = x[:, ::2]

# %% [markdown]
# ## Backward steps
#
# A tensor also has an **offset**: the place in memory of its first cell.
#
# **Predict:** `up` has the rows of `x` in reverse order. In bytes, what is `up.strides`?
#
# - [x] `(-32, 8)` — It starts at the last row, at offset 8, and each step down goes 4 places back.
# - [ ] `(32, 8)` — The rows would have to move in memory for that, and they do not.
# - [ ] `(32, -8)` — That would mirror each row.

# %%
up = x[::-1]

# %% [markdown]
# Change it to `x[::-1, ::-1]`. Guess the offset first, and then read it under the memory picture.
#
# ## In short
#
# A cell's place is the offset, plus each index times its stride. Many operations change only the shape, the
# strides and the offset.
#
# - Examples: [windows that overlap in memory](#example=sliding-windows).
# - **Next lesson: [Slices](#lesson=slices)**
