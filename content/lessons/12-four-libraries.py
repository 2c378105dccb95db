# tags: compare, translate, Java, order, boolean_mask
# library: NumPy, PyTorch, TensorFlow, ND4J

# %% [markdown]
# # One idea, four libraries
#
# NumPy, PyTorch, TensorFlow and ND4J share their ideas. Their words do not always mean the same.
#
# Here is one matrix in all four. The last four lines each keep rows 0 and 2 with a mask. **Click on each of them** to
# draw it. The numbers are the same every time.

# %%
import numpy as np
import tensorflow as tf
import torch
from nd4j import Masking, NDArrayIndex, Nd4j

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
# ## Two functions called `gather`
#
# **Predict:** with an index of the shape `(3, 1)`, PyTorch's `gather` on axis 1 takes one cell from each row. We give
# TensorFlow's the same index. What is `t_out.shape`?
#
# - [ ] `(3, 1)` — That is PyTorch's rule. TensorFlow needs `batch_dims=1` to pair each row with its own index.
# - [x] `(3, 3, 1)` — This `gather` is NumPy's `a[:, index]`. Every row gives all the columns that the index names.
# - [ ] `(3, 4)` — The index takes the place of the axis of 4.

# %%
index = [[3], [0], [2]]
p_out = p.gather(1, torch.tensor(index))
t_out = tf.gather(t, index, axis=1)

# %% [markdown]
# Click on the line with `p_out` to compare. Then add `batch_dims=1` to the last line, and the two agree.
#
# ## A slice in Java
#
# ND4J is a Java library, and has no `:` in brackets. It spells a slice `interval(begin, step, end)`.
#
# **Predict:** `line` holds the numbers 0 to 7, and we take `interval(1, 2, 6)`. What is `some`?
#
# - [ ] `[1]` — That is NumPy's `1:2:6`. ND4J has the step in the middle.
# - [ ] `[1, 2, 6]` — That is `NDArrayIndex.indices(1, 2, 6)`.
# - [x] `[1, 3, 5]` — It begins at 1, steps by 2, and ends before 6. NumPy writes that as `1:6:2`.

# %% memory=false
line = Nd4j.arange(8)
some = line.get(NDArrayIndex.interval(1, 2, 6))

# %% [markdown]
# ## ND4J's two layouts
#
# An ND4J array has an order. In `'c'` order the rows lie whole in memory, as in a fresh NumPy array. In `'f'`
# order the columns do. You will meet both, because a matrix product comes back in `'f'` order.
#
# **Predict:** `n` has the shape `(3, 4)` and the strides `[4, 1]`, counted in elements. We copy it in `'f'` order. What is `f.stride()`?
#
# - [ ] `[1, 4]` — Those are the strides of the transpose. This copy keeps its shape, and each of its columns holds 3 numbers.
# - [x] `[1, 3]` — A step down moves 1 place. A step to the right skips a whole column of 3.
# - [ ] `[4, 1]` — The numbers look the same, but they lie in another order in memory.

# %% memory=true
f = n.dup('f')

# %% [markdown]
# `f` looks just like `n`. The difference is in memory, which now runs 0, 4, 8, 1. Point down a column of `f` to follow it.
#
# ## Side by side
#
# - **Rows by position:** NumPy and PyTorch write `a[ids]`. TensorFlow has `tf.gather`, and ND4J has `getRows`.
# - **A new order of axes** is `transpose` in NumPy and TensorFlow, and `permute` in the other two. PyTorch's `transpose` swaps just two.
# - **Strides** count bytes in NumPy, and elements in PyTorch and ND4J. TensorFlow does not show any.
# - **Writing to a slice** changes the original, except in TensorFlow, whose tensors cannot be written to.
#
# ## In short
#
# In a new library, try a call on a tiny tensor whose axes differ in length, and look at it.
#
# - Examples: [ND4J's orders](#example=nd4j-orders), and [the whole gallery](#learn=gallery).
# - **That was the last lesson.** Now test yourself on [the puzzles](#learn=puzzles).
