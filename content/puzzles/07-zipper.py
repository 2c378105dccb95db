# group: Reshape and transpose
# level: medium

# %% [markdown]
# # The zipper
#
# Make one vector that takes its cells from `a` and `b` in turn.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    a, b = rng.integers(100, size=(2, rng.integers(2, 7)))
    return dict(a=a.copy(), b=b.copy())


puzzle(
    inputs,
    "np.stack([a, b], axis=1).ravel()",
    example=dict(a=np.arange(1, 5), b=-np.arange(1, 5)),
    hint="First make a matrix that has the cells in the right order when it is "
    "read row by row.",
    why="Stacking along axis 1 puts each pair in a row of its own, and `ravel` "
    "reads the rows one after another.",
)

# %%
