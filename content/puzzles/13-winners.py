# group: Broadcasting
# level: medium

# %% [markdown]
# # Winners
#
# Mark the highest score in each row of `scores`. A tie has several winners.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(2, 6, size=2)
    return dict(scores=rng.integers(6, size=(rows, columns)))


puzzle(
    inputs,
    "scores == scores.max(axis=1, keepdims=True)",
    example=dict(scores=np.array([[1, 9, 2, 3], [4, 0, 1, 2], [7, 3, 2, 7]])),
    hint="A reduction drops the axis that it works along, unless you ask it not "
    "to.",
    why="`keepdims` leaves the maxima as a column, so each cell is compared "
    "with the maximum of its own row.",
)

# %%
