# group: Integer indexing and gather
# level: hard

# %% [markdown]
# # Combination lock
#
# Turn each row of `x` to the right by its own number of `turns`. What falls off the end comes back
# at the start.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(2, 5), rng.integers(3, 6)
    x = rng.integers(100, size=(rows, columns))
    return dict(x=x, turns=rng.integers(2 * columns, size=rows))


puzzle(
    inputs,
    "np.take_along_axis(x, (np.arange(x.shape[1]) - turns[:, None]) % x.shape[1], axis=1)",
    example=dict(
        x=np.tile(np.arange(0, 50, 10), (4, 1)) + np.arange(4)[:, None],
        turns=np.array([0, 1, 2, 4]),
    ),
    hint="Work backwards: for each cell of the target, which column of `x` does "
    "it come from? Make that matrix, and gather with it.",
    why="Column `j` of the target comes from column `j - turn`, and `%` wraps "
    "that around. `take_along_axis` reads each row at its own positions.",
)

# %%
