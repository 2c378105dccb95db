# group: Integer indexing and gather
# level: medium

# %% [markdown]
# # League table
#
# Each row of `table` is a team, with its points in the last column. Put the rows in order, most
# points first.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    teams, columns = rng.integers(3, 7), rng.integers(2, 5)
    table = rng.integers(100, size=(teams, columns))
    table[:, -1] = rng.permutation(40)[:teams]  # No ties.
    return dict(table=table)


puzzle(
    inputs,
    "table[np.argsort(-table[:, -1])]",
    example=dict(
        table=np.array([[1, 11, 20], [2, 12, 40], [3, 13, 10], [4, 14, 30]]),
    ),
    hint="Sorting the values would tear the rows apart. Ask for the order "
    "instead.",
    why="`argsort` of the negated points lists the rows from best to worst, and "
    "as an index it moves them whole.",
)

# %%
