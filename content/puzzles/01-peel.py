# group: Slices
# level: easy

# %% [markdown]
# # Peel it
#
# Take off the outermost cells of `x`, all the way round.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(3, 8, size=2)
    return dict(x=rng.integers(100, size=(rows, columns)))


puzzle(
    inputs,
    "x[1:-1, 1:-1]",
    example=dict(x=np.arange(20).reshape(4, 5)),
    hint="Each axis takes a slice of its own, and a negative bound counts from "
    "the end.",
    why="`1:-1` starts after the first position and stops before the last, "
    "however long the axis is.",
)

# %%
