# tags: contraction, attention scores, matmul, diagonal, trace

# %% [markdown]
# # Reading an einsum
# A letter that is missing after the arrow is summed over, and the others stay as axes.
#
# Point at a score to see the query and the key that were multiplied along `d`.

# %%
import numpy as np

queries = np.array([[1, 0, 2], [0, 3, 1]])
keys = np.arange(12).reshape(4, 3)
scores = np.einsum("qd,kd->qk", queries, keys)

# %% [markdown]
# A letter that comes twice in one operand walks its diagonal. Nothing is summed here, so the result is a view.

# %%
square = keys[:3]
diagonal = np.einsum("ii->i", square)
