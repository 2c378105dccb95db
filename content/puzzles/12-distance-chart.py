# group: Broadcasting
# level: easy

# %% [markdown]
# # Distance chart
#
# `towns` has the milestone of each town along one road. Make a table of the distances from each
# town to each.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    return dict(towns=rng.integers(100, size=rng.integers(2, 7)))


puzzle(
    inputs,
    "abs(towns[:, None] - towns)",
    example=dict(towns=np.array([0, 10, 30, 70])),
    hint="The same vector can play two parts: once as a column, and once as a "
    "row.",
    why="A column of shape `(n, 1)` against a row of shape `(n,)` meets every "
    "pair, and `abs` drops the direction.",
)

# %%
