# group: Windows
# level: medium

# %% [markdown]
# # Hop along
#
# Cut `signal` into windows of `n` samples that start `hop` apart, and drop any that would be short.
# `sliding_window_view` is imported.

# %%
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from stridescope import puzzle


def inputs(rng):
    signal = rng.integers(100, size=rng.integers(6, 13))
    return dict(signal=signal, n=rng.integers(2, 6), hop=rng.integers(1, 4))


puzzle(
    inputs,
    "sliding_window_view(signal, n)[::hop]",
    example=dict(signal=np.arange(11), n=4, hop=2),
    hint="Make more windows than you need. They cost nothing.",
    why="Every window is a view of the same memory, one sample further on, and "
    "the slice keeps each `hop`th of them.",
    view=True,
)

# %%
