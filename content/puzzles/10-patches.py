# group: Reshape and transpose
# level: hard

# %% [markdown]
# # Cut it into patches
#
# Cut `x` into squares of side `n`, in reading order, and write each square out as one row.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    down, across, n = rng.integers(1, 4), rng.integers(2, 4), rng.integers(2, 4)
    return dict(x=rng.integers(100, size=(down * n, across * n)), n=n)


puzzle(
    inputs,
    "x.reshape(len(x) // n, n, -1, n).swapaxes(1, 2).reshape(-1, n * n)",
    example=dict(x=np.arange(24).reshape(4, 6), n=2),
    hint="Split both axes in two: which square, and where inside it. That makes "
    "four axes, in the wrong order.",
    why="The four axes are square row, inner row, square column and inner "
    "column. Swapping the middle two puts the two inner axes last, where "
    "they merge into a row.",
)

# %%
