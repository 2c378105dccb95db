# group: Slices
# level: medium

# %% [markdown]
# # Newest first
#
# Each row of `x` is a log that grows to the right. Give its last `n` entries, the newest first.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(2, 5), rng.integers(3, 7)
    x = rng.integers(100, size=(rows, columns))
    return dict(x=x, n=rng.integers(columns + 1))


puzzle(
    inputs,
    "x[:, ::-1][:, :n]",
    example=dict(x=np.arange(18).reshape(3, 6), n=2),
    hint="Two slices in a row are still one expression. Their order matters when "
    "`n` is 0.",
    why="After the turn, the newest entries are the first `n`. Cutting first "
    "with `-n:` goes wrong at 0, since `-0:` is everything.",
)

# %%
