# group: Masks and where
# level: hard

# %% [markdown]
# # Full stop
#
# In each row of `tokens`, keep everything up to and including the first `stop`, and put 0 after it.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    shape = rng.integers(2, 5), rng.integers(4, 8)
    return dict(tokens=rng.integers(1, 6, size=shape), stop=rng.integers(1, 6))


puzzle(
    inputs,
    "np.where((tokens == stop).cumsum(axis=1) > (tokens == stop), 0, tokens)",
    example=dict(
        tokens=np.array([[1, 2, 9, 3, 4, 5], [2, 9, 1, 9, 3, 1], [3, 1, 2, 4, 1, 2]]),
        stop=9,
    ),
    hint="A running total of a mask tells each cell how many Trues there have "
    "been so far. Take care over the first stop itself.",
    why="The running total counts the stops up to and including a cell. Where "
    "it is more than the cell accounts for, there was a stop before it.",
)

# %%
