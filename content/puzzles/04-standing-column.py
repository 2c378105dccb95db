# group: Slices
# level: easy

# %% [markdown]
# # Still standing
#
# Take column `j` of `x`, and keep it upright: the result has two axes.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(2, 6, size=2)
    x = rng.integers(100, size=(rows, columns))
    return dict(x=x, j=rng.integers(columns))


puzzle(
    inputs,
    "x[:, j, None]",
    example=dict(x=np.arange(12).reshape(3, 4), j=2),
    hint="An integer index removes its axis. Either put an axis back, or use "
    "something that never removes one.",
    why="`j` removes the axis of columns and `None` adds a new one of length 1. "
    "`x[:, j:j + 1]` does it too, but `x[:, [j]]` copies.",
    view=True,
)

# %%
