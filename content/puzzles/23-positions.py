# group: Padding and attention
# level: medium
# library: PyTorch

# %% [markdown]
# # Count from the first word
#
# `real` is False on the padding at the left of each row. Number the real tokens from 0, and give
# the padding 0 too.

# %%
import torch
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(2, 5), rng.integers(3, 7)
    padding = torch.tensor(rng.integers(columns, size=(rows, 1)))
    return dict(real=torch.arange(columns) >= padding)


puzzle(
    inputs,
    "(real.cumsum(1) - 1).clamp(min=0)",
    example=dict(real=torch.arange(5) >= torch.tensor([[0], [3], [1]])),
    hint="Bools add up like ones and zeros.",
    why="The running total is 1 at the first real token, so one less is its "
    "position. `clamp` lifts the -1 of the padding to 0.",
)

# %%
