# group: Slices
# level: easy

# %% [markdown]
# # In the mirror
#
# Swap left and right in `x`, and leave top and bottom as they are.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(2, 6, size=2)
    return dict(x=rng.integers(100, size=(rows, columns)))


puzzle(
    inputs,
    "x[:, ::-1]",
    example=dict(x=np.arange(12).reshape(3, 4)),
    hint="A slice has a third part, its step, and a step need not go forwards.",
    why="`:` keeps every row, and a step of -1 walks along each from its end. "
    "Only a stride changes sign, so nothing is copied.",
    view=True,
)

# %%
