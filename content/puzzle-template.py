# %% [markdown]
# # My puzzle
#
# Keep the first `n` rows of `x`, last one first.

# %%
# Learners see only the card below.
# Try answers in the cell after it,
# then empty that cell, and Share.
import numpy as np
from stridescope import puzzle

def inputs(rng):
    # Vary the sizes too.
    shape = rng.integers(3, 6, size=2)
    return dict(
        x=rng.integers(100, size=shape),
        n=rng.integers(1, 4),
    )

puzzle(
    inputs,
    solution="x[:n][::-1]",
    example=dict(
        x=np.arange(12).reshape(4, 3),
        n=3,
    ),
    hint="Slice, and slice again.",
    why="One cuts, and the other turns.",
)

# %%
