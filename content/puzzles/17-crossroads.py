# group: Integer indexing and gather
# level: medium

# %% [markdown]
# # Crossroads
#
# Keep the cells of `x` where one of `rows` crosses one of `columns`, in the order that they are
# listed.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    height, width = rng.integers(3, 6, size=2)
    return dict(
        x=rng.integers(100, size=(height, width)),
        rows=rng.integers(height, size=rng.integers(2, 4)),
        columns=rng.integers(width, size=rng.integers(2, 4)),
    )


puzzle(
    inputs,
    "x[rows[:, None], columns]",
    example=dict(
        x=np.arange(10, 50, 10)[:, None] + np.arange(5),
        rows=np.array([0, 3]),
        columns=np.array([4, 0, 2]),
    ),
    hint="Index arrays are broadcast against each other before they are paired.",
    why="A column of row numbers against a row of column numbers makes every "
    "pair. `np.ix_` builds the same two shapes.",
)

# %%
