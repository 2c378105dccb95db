# group: Integer indexing and gather
# level: easy

# %% [markdown]
# # Paint by numbers
#
# Each cell of `sketch` is a position in `paints`. Put that paint there.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    rows, columns, count = rng.integers(2, 6, size=3)
    sketch = rng.integers(count, size=(rows, columns))
    return dict(sketch=sketch, paints=rng.integers(100, size=count))


puzzle(
    inputs,
    "paints[sketch]",
    example=dict(
        sketch=np.array([[0, 1, 1, 0], [1, 2, 2, 1], [0, 1, 1, 0]]),
        paints=np.array([90, 10, 50]),
    ),
    hint="An index can be a whole array, and the result then takes the shape of "
    "the index.",
    why="Each integer of `sketch` looks up one cell of `paints`. An embedding "
    "layer is this very operation.",
)

# %%
