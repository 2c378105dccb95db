# group: Masks and where
# level: medium

# %% [markdown]
# # Fill the holes
#
# Replace each NaN in `x` with the value that `spares` has for its row.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    shape = rng.integers(2, 6, size=2)
    x = rng.integers(100, size=shape).astype(float)
    x[rng.random(shape) < 0.3] = np.nan
    return dict(x=x, spares=rng.integers(100, size=len(x)).astype(float))


puzzle(
    inputs,
    "np.where(np.isnan(x), spares[:, None], x)",
    example=dict(
        x=np.array([[1, np.nan, 3, 4], [np.nan, 6, 7, np.nan], [9, 8, np.nan, 6]]),
        spares=np.array([20.0, 30.0, 40.0]),
    ),
    hint="NaN is not equal to anything, not even to NaN, and multiplying it by "
    "zero does not remove it. Choose instead.",
    why="`where` broadcasts all three of its arguments, so the column of spares "
    "is on offer at every cell of its row.",
)

# %%
