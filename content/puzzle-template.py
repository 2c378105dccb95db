# %% [markdown]
# # My puzzle
#
# Keep the first `n` rows of `x`, last one first.

# %%
# Learners see this cell folded, as the card below.
# Try answers in the next cell, empty it, and Share.
import numpy as np
from stridescope import puzzle


def inputs(rng):
    # Vary the sizes as well as the values.
    rows, columns = rng.integers(3, 6, size=2)
    x = rng.integers(100, size=(rows, columns))
    return dict(x=x, n=rng.integers(2, rows))


puzzle(
    inputs,
    "x[:n][::-1]",
    example=dict(x=np.arange(12).reshape(4, 3), n=3),
    hint="One slice can follow another.",
    why="The first slice cuts, and the second turns.",
)

# %%
