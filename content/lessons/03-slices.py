# tags: slicing, colon, step, reverse, negative index, last row, select columns, select rows

# %% [markdown]
# # Slices
#
# Cut out a window with a start, a stop and a step, one axis at a time.
#
# A slice is `start:stop:step`. It begins at `start` and ends just **before** `stop`. Leave a part out, and it means “from
# the beginning”, “to the end” or “every one”. Commas separate the axes.
#
# The cells of `x` that the slice leaves out are grey. **Change the numbers** in the brackets, and watch the window move.

# %% memory=false
import numpy as np

x = np.arange(24).reshape(4, 6)
window = x[1:3, 2:5]

# %% [markdown]
# ## An integer or a slice
#
# **Predict:** both lines take column 2, one with an integer and one with a slice. What are `a.shape, b.shape`?
#
# - [ ] `(4, 1), (4, 1)` — A column does not stay upright. The integer picks one position, and its axis is gone.
# - [x] `(4,), (4, 1)` — An integer removes its axis. A slice keeps it, even with a length of 1.
# - [ ] `(4,), (4, 2)` — `2:3` stops before 3, so it holds one column.

# %% memory=false
a = x[:, 2]
b = x[:, 2:3]

# %% [markdown]
# Click on the line with `a` to draw that one. The picture always follows the cursor.
#
# ## Counting from the end
#
# A negative position counts from the end: `-1` is the last, and `-2` the one before it.
#
# **Predict:** `x` has 4 rows of 6. What is `x[-1, :-2]`?
#
# - [ ] `[22, 23]` — That is `-2:`, which starts there. Here `-2` is the stop.
# - [x] `[18, 19, 20, 21]` — The last row, up to its last two cells and without them.
# - [ ] `[18, 19, 20, 21, 22]` — The stop is left out, also when it is negative.

# %% memory=false
last = x[-1, :-2]

# %% [markdown]
# It works the other way round too. Point at the picture of `x`, press **Select** above it, and drag over some cells to get their slice.
#
# ## Going backwards
#
# **Predict:** `row` is `[0, 1, 2, 3, 4, 5]`, and the step is negative. What is `row[4:1:-1]`?
#
# - [ ] `[3, 2, 1]` — That is `row[1:4]` reversed. But the start is still included, and the stop is still left out.
# - [ ] `[4, 3, 2, 1]` — The stop is left out in both directions.
# - [x] `[4, 3, 2]` — It starts at 4, steps back, and ends before it reaches 1.

# %% memory=false
row = np.arange(6)
back = row[4:1:-1]

# %% [markdown]
# Try `row[1:4:-1]`. It is empty, since no step back leads from 1 towards 4. To reverse a whole axis, write `::-1`.
#
# ## Past the end
#
# **Predict:** `x` has only 4 rows. What is `x[2:100].shape`?
#
# - [x] `(2, 6)` — A slice is cut to fit, with no warning. You get rows 2 and 3.
# - [ ] `(98, 6)` — A slice never makes up cells.
# - [ ] An `IndexError` — An integer that is too large raises that. A slice never does.

# %% memory=false
tail = x[2:100]

# %% [markdown]
# ## Two pairs of brackets
#
# **Predict:** someone wants the top left corner, 3 rows by 2 columns, and gives each axis its own brackets. What is `x[:3][:2].shape`?
#
# - [ ] `(3, 2)` — That is `x[:3, :2]`. Only a comma moves on to the next axis.
# - [x] `(2, 6)` — Each pair of brackets starts again at axis 0. This takes 3 rows, and then 2 of those rows.
# - [ ] `(3, 6)` — That is only the first step. The second pair of brackets cuts again.

# %% memory=false
corner = x[:3][:2]

# %% [markdown]
# Mend it by changing `][` to a comma.
#
# ## In short
#
# The stop is left out, and a negative position counts from the end. A slice keeps its axis, and an integer removes it.
#
# - Puzzles: [Peel it](#puzzle=peel) and [In the mirror](#puzzle=mirror).
# - Examples: [`None` and `...` in an index](#example=reading-an-index), and [a slice that ends at minus zero](#example=negative-zero-slice).
# - **Next lesson: [View or copy](#lesson=view-or-copy)**
