# %% [markdown]
# # One idea, four libraries
#
# NumPy, PyTorch, TensorFlow and ND4J share their ideas. Their words do not always mean the same.
#
# Here is one matrix in all four. Each line keeps rows 0 and 2 with a mask. **Click on each of the last four lines** to
# draw it. The result is the same every time.

# %%
import numpy as np
import tensorflow as tf
import torch
from nd4j import Masking, Nd4j, NDArrayIndex

a = np.arange(12).reshape(3, 4)
p = torch.arange(12).reshape(3, 4)
t = tf.reshape(tf.range(12), (3, 4))
n = Nd4j.arange(12).reshape(3, 4)

keep = [True, False, True]
a_rows = a[np.array(keep)]
p_rows = p[torch.tensor(keep)]
n_rows = Masking.applyMask(n, Nd4j.create(keep), 0)
t_rows = tf.boolean_mask(t, keep)

# %% [markdown]
# ## The same word, another meaning
#
# **Predict:** with an index of the shape `(3, 1)`, PyTorch's `gather` on axis 1 takes one cell from each row. We give
# TensorFlow's the same index. What is `t_out.shape`?
#
# - [ ] `(3, 1)` — That is PyTorch's rule. TensorFlow needs `batch_dims=1` to pair each row with its own index.
# - [x] `(3, 3, 1)` — `tf.gather` is NumPy's `a[:, index]`. Every row gives all the columns that the index names.
# - [ ] `(3, 4)` — The index takes the place of the axis of 4.

# %%
index = [[3], [0], [2]]
p_out = p.gather(1, torch.tensor(index))
t_out = tf.gather(t, index, axis=1)

# %% [markdown]
# Click on the line with `p_out` to compare. Then add `batch_dims=1` to the last line, and the two agree.
#
# ## The same numbers, another order
#
# ND4J is a Java library, and has no `:` in brackets. It spells a slice `interval`.
#
# **Predict:** in NumPy, `1:2:6` is just `[1]`. ND4J puts the step in the middle. From the numbers 0 to 7, what is `some`?
#
# - [ ] `[1]` — That reads it as start, stop and step.
# - [ ] `[1, 2, 6]` — That is `NDArrayIndex.indices(1, 2, 6)`.
# - [x] `[1, 3, 5]` — It begins at 1, steps by 2, and ends before 6. NumPy writes that as `1:6:2`.

# %%
line = Nd4j.arange(8)
some = line.get(NDArrayIndex.interval(1, 2, 6))

# %% [markdown]
# ## ND4J's two layouts
#
# An ND4J array has an order. In `'c'` order the rows lie whole in memory, as they have in all these lessons. In `'f'`
# order the columns do. You will meet both, because a matrix product comes back in `'f'` order.
#
# **Predict:** `n` has the shape `(3, 4)` and the strides `[4, 1]`, counted in elements. We copy it in `'f'` order. What is `f.stride()`?
#
# - [ ] `[1, 4]` — Those are the strides of the transpose. This copy keeps its shape, and each of its columns holds 3 numbers.
# - [x] `[1, 3]` — A step down moves 1 place. A step to the right skips a whole column of 3.
# - [ ] `[4, 1]` — The numbers look the same, but they lie in another order in memory.

# %%
f = n.dup('f')

# %% [markdown]
# `f` looks just like `n`. Press **memory** above the pictures, and move down a column to see the difference.
#
# | | NumPy | PyTorch | TensorFlow | ND4J |
# | --- | --- | --- | --- | --- |
# | Every second row | `a[::2]` | `p[::2]` | `t[::2]` | `interval(0, 2, 3)` |
# | Rows by position | `a[ids]` | `p[ids]` | `tf.gather` | `getRows` |
# | Reorder the axes | `transpose` | `permute` | `tf.transpose` | `permute` |
# | Strides count | bytes | elements | not shown | elements |
# | Writing to a slice | changes `a` | changes `p` | is refused | changes `n` |
#
# **To keep:** in a new library, try a call on a tiny tensor whose axes differ in length, and look at it.
#
# That was the last lesson. Test yourself on [the puzzles](#learn=puzzles), or browse [the gallery](#learn=gallery), where
# [ND4J's orders](#example=nd4j-orders) go further.
