# tags: mixture of experts, moe, sort, inverse permutation, dispatch

# %% [markdown]
# # Routing tokens to experts
# A stable sort by expert puts each expert's tokens side by side, so that it can work on one slice.
#
# Point at `grouped` to see where each came from.

# %%
import numpy as np

tokens = np.array([10, 20, 30, 40, 50])
expert = np.array([2, 0, 1, 0, 2])
order = np.argsort(expert, kind="stable")
grouped = tokens[order]

# %% [markdown]
# Sorting a permutation gives its inverse, which takes the results back.

# %%
back = np.argsort(order)
restored = grouped[back]
