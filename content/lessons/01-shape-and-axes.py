# tags: dimension, dim, axis, rank, sum, mean, None, newaxis, row vector, column vector

# %% [markdown]
# # Shape and axes
#
# What a shape says, which axis is which, and where an axis goes when you sum over it.
#
# A tensor is a block of numbers. Its **shape** gives the length of each **axis**, outermost first. Here are the marks of
# 3 students in 4 tests. Axis 0 runs down the students, and axis 1 runs across the tests.
#
# **Point at a number** to see its index. Each axis has a colour of its own, in the shape and along the edge.

# %%
import numpy as np

marks = np.array([[7, 9, 4, 6],
                  [5, 8, 8, 3],
                  [9, 6, 2, 7]])

# %% [markdown]
# ## Summing over an axis
#
# **Predict:** we add up the marks with `axis=0`. What is `totals.shape`?
#
# - [ ] `(3,)` — That would be one total for each student. But `axis` names the axis to use up, not the one to keep.
# - [x] `(4,)` — Axis 0, the students, is added up and disappears. One total is left for each test.
# - [ ] `(1, 4)` — Close. The axis goes altogether, unless you ask for `keepdims=True`.

# %%
totals = marks.sum(axis=0)

# %% [markdown]
# Point at a total, and the column that made it lights up. Then change `axis=0` to `axis=1`, and point again.
#
# ## More axes, the same rule
#
# Now there are 2 classes. Read the shape `(2, 3, 4)` from the left: 2 classes, each of 3 students, each with 4 marks.
# The picture puts the classes side by side.

# %%
school = np.array([[[7, 9, 4, 6],
                    [5, 8, 8, 3],
                    [9, 6, 2, 7]],
                   [[3, 1, 6, 4],
                    [5, 2, 2, 7],
                    [1, 4, 8, 3]]])

# %% [markdown]
# Negative axes count from the right, so `-1` is always the last.
#
# **Predict:** we take the maximum with `axis=-2`. What is `best.shape`?
#
# - [ ] `(2, 3)` — That is what `axis=-1` leaves: each student's best mark.
# - [ ] `(3, 4)` — That is what `axis=0` leaves. It is axis `-3` here.
# - [x] `(2, 4)` — Axis `-2` is the students. Each class is left with its best mark in each test.

# %%
best = school.max(axis=-2)

# %% [markdown]
# Point at a cell of `best` to see which student it came from.
#
# ## A single axis
#
# **Predict:** `first` is one student's marks, with the shape `(4,)`. We transpose it with `.T`, which reverses the order of the axes. What is `turned.shape`?
#
# - [x] `(4,)` — There is only one axis, so there is nothing to swap it with.
# - [ ] `(4, 1)` — A column has two axes, and `.T` never adds one.
# - [ ] `(1, 4)` — A row of a matrix has two axes, and `.T` never adds one.

# %% memory=false
first = marks[0]
turned = first.T

# %% [markdown]
# So a single axis is neither a row nor a column. To make a column, add an axis yourself. `None` in an index puts in a new axis of length 1. Try `first[None, :]` too.

# %% memory=false
column = first[:, None]

# %% [markdown]
# ## In short
#
# A shape lists the axes from the outside in. A sum, a mean or a maximum removes the axis that you name.
#
# - Puzzles: [Still standing](#puzzle=standing-column).
# - **Next lesson: [Memory and strides](#lesson=memory-and-strides)**
