# tags: keepdims, None, newaxis, shape mismatch, operands
# error: ValueError

# %% [markdown]
# # Broadcasting
#
# How tensors of different shapes meet, sometimes in a way that you did not mean.
#
# Write the two shapes one above the other, lined up **on the right**. Two lengths fit if they are equal, or if one of them
# is 1. A missing axis counts as 1. An axis of length 1 is then repeated to match the other.
#
# The repeats are drawn as faint ghosts, since they take no memory. **Point at a cell** of `y` to see its two sources.

# %%
import numpy as np

x = np.arange(12).reshape(3, 4)
bonus = np.array([10, 20, 30, 40])
y = x + bonus

# %% [markdown]
# ## A column meets a row
#
# **Predict:** `tens` has the shape `(3, 1)`, and `ones` has `(3,)`. Each holds three numbers. What is `both.shape`?
#
# - [ ] `(3,)` — An axis is never dropped. The result has as many as the longer shape.
# - [ ] `(3, 1)` — That would pair them one to one. But the 3 of `ones` lines up with the 1 of `tens`.
# - [x] `(3, 3)` — The shape `(3,)` counts as `(1, 3)`. The column is repeated across and the row down, so every pair meets.

# %%
tens = np.array([[10], [20], [30]])
ones = np.array([1, 2, 3])
both = tens + ones

# %% [markdown]
# That is handy for a table of all pairs. It is a silent bug when `tens` is a model's predictions and `ones` their targets.
#
# ## Dividing by the row sums
#
# **Predict:** we want each row to add up to 1, so we divide by the row sums, which are 2 and 4. What is `shares[0]`?
#
# - [ ] `[0.5, 0.5]` — That is what we want. But the sums have the shape `(2,)`, which lines up with the last axis.
# - [x] `[0.5, 0.25]` — The sums lie down as a row. So column 0 is divided by 2, and column 1 by 4.
# - [ ] A `ValueError` — A square has the same length both ways, so the wrong axis fits too.

# %%
counts = np.array([[1, 1],
                   [1, 3]])
sums = counts.sum(axis=1)
shares = counts / sums

# %% [markdown]
# Mend it with `sum(axis=1, keepdims=True)`. The sums then have the shape `(2, 1)`, and stand as a column.
#
# ## One number for each row
#
# **Predict:** `x` has the shape `(3, 4)`, and `ones` has a number for each of its 3 rows. What is `(x + ones).shape`?
#
# - [ ] `(3, 4)` — NumPy does not look for an axis that fits. It lines the shapes up on the right.
# - [ ] `(3, 4, 3)` — Missing axes are only ever added on the left.
# - [x] A `ValueError` — On the right, 4 meets 3. They differ, and neither is 1.

# %%
z = x + ones

# %% [markdown]
# This time the wrong axis does not fit, so you get an error. Mend it with `ones[:, None]`, which has the shape `(3, 1)`.
#
# ## In short
#
# Shapes line up on the right. Use `None` or `keepdims` to say which axis you mean, and test with lengths that differ.
#
# - Puzzles: [Since the start](#puzzle=since-the-start) and [Distance chart](#puzzle=distance-chart).
# - Examples: [a loss that became a square](#example=outer-broadcast).
# - **Next lesson: [Integer indexing](#lesson=integer-indexing)**
