# group: Windows
# level: hard

# %% [markdown]
# # A short memory
#
# For each of `tokens`, make a row of the last `n` tokens up to and including it, with 0 for those
# before the start. `sliding_window_view` is imported.

# %%
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from stridescope import puzzle


def inputs(rng):
    tokens = rng.integers(1, 100, size=rng.integers(3, 8))
    return dict(tokens=tokens, n=rng.integers(1, 5))


puzzle(
    inputs,
    "sliding_window_view(np.pad(tokens, (n - 1, 0)), n)",
    example=dict(tokens=np.arange(1, 7), n=3),
    hint="The first rows hang over the edge. Give them something to hang on to.",
    why="With `n - 1` zeros in front and none behind, there is one window that "
    "ends at each token. A causal convolution pads the same way.",
)

# %%
