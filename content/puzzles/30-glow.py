# group: Windows
# level: hard

# %% [markdown]
# # Glow
#
# Give each cell of `x` the largest value within `r` rows and `r` columns of it. No value is
# negative, and `sliding_window_view` is imported.

# %%
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from stridescope import puzzle


def inputs(rng):
    shape = rng.integers(3, 8, size=2)
    x = rng.integers(1, 10, size=shape) * (rng.random(shape) < 0.2)
    return dict(x=x, r=rng.integers(3))


puzzle(
    inputs,
    "sliding_window_view(np.pad(x, r), (2 * r + 1, 2 * r + 1)).max(axis=(2, 3))",
    example=dict(
        x=np.pad([[4, 0, 0, 0, 0, 0], [0] * 6, [0, 0, 9, 0, 0, 0], [0, 0, 0, 0, 0, 2]], (1, 0)),
        r=1,
    ),
    hint="A window can have two axes. Look at the shape that this gives you, and "
    "at what happens near the edges.",
    why="After padding by `r`, each cell is the centre of one square window. "
    "The windows are the last two axes, and `max` takes both away.",
)

# %%
