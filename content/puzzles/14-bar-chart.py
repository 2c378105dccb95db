# group: Broadcasting
# level: medium

# %% [markdown]
# # Bar chart
#
# Draw `heights` as bars of True that stand on the floor of a picture `n` rows tall.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    n, bars = rng.integers(2, 7, size=2)
    return dict(heights=rng.integers(n + 1, size=bars), n=n)


puzzle(
    inputs,
    "np.arange(n, 0, -1)[:, None] <= heights",
    example=dict(heights=np.array([1, 3, 4, 2, 0, 1]), n=4),
    hint="Give each row a number: how tall must a bar be to reach it?",
    why="The column counts down from `n` to 1. A cell is True where its bar is "
    "at least as tall as its row is high.",
)

# %%
