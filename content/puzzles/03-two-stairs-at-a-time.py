# group: Slices
# level: easy

# %% [markdown]
# # Two stairs at a time
#
# Start at the bottom row of `x` and go up, taking every second row.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(3, 8), rng.integers(2, 5)
    return dict(x=rng.integers(100, size=(rows, columns)))


puzzle(
    inputs,
    "x[::-2]",
    example=dict(x=np.arange(15).reshape(5, 3)),
    hint="The number of rows may be even, and you still have to start at the "
    "last one.",
    why="With a negative step, a slice starts at the end. `x[::2][::-1]` picks "
    "from the top, and so misses the last row when the count is even.",
)

# %%
