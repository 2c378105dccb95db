# group: Reshape and transpose
# level: medium

# %% [markdown]
# # Filmstrip
#
# Lay the pictures of `frames` side by side, as one wide matrix.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    shape = rng.integers(2, 5, size=3)
    return dict(frames=rng.integers(100, size=shape))


puzzle(
    inputs,
    "frames.transpose(1, 0, 2).reshape(frames.shape[1], -1)",
    example=dict(frames=np.arange(18).reshape(3, 2, 3)),
    hint="A reshape can only merge axes that are neighbours. Which two become "
    "the long axis, and what stands between them?",
    why="The transpose brings the axis of frames next to that of columns, and "
    "the reshape merges the two. `np.hstack(frames)` is a short way to say "
    "it.",
)

# %%
