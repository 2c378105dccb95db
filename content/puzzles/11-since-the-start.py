# group: Broadcasting
# level: easy

# %% [markdown]
# # Since the start
#
# Say how far each cell of `x` is above the first cell of its row.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(2, 6, size=2)
    return dict(x=rng.integers(100, size=(rows, columns)))


puzzle(
    inputs,
    "x - x[:, :1]",
    example=dict(
        x=np.array([[10, 11, 13, 16], [50, 52, 54, 56], [90, 89, 88, 87]]),
    ),
    hint="Shapes are lined up from the right, so a plain vector would be taken "
    "from every row. You need a column.",
    why="The slice `:1` keeps an axis of length 1, which is then repeated along "
    "each row.",
)

# %%
