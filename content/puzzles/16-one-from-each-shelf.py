# group: Integer indexing and gather
# level: medium

# %% [markdown]
# # One from each shelf
#
# From each row of `x`, take the one cell that `picks` names for that row.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(2, 6, size=2)
    x = rng.integers(100, size=(rows, columns))
    return dict(x=x, picks=rng.integers(columns, size=rows))


puzzle(
    inputs,
    "x[np.arange(len(x)), picks]",
    example=dict(
        x=np.arange(10, 40, 10)[:, None] + np.arange(4),
        picks=np.array([3, 0, 2]),
    ),
    hint="`x[:, picks]` takes every pick from every row. Two index arrays, "
    "though, are read in pairs.",
    why="The range names each row once, and is paired with `picks` position by "
    "position.",
)

# %%
