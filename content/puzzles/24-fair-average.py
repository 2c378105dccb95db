# group: Padding and attention
# level: medium
# library: PyTorch

# %% [markdown]
# # A fair average
#
# Average each row of `x` over its first `lengths` cells only. The rest is padding, and may hold any
# number.

# %%
import torch
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(2, 5), rng.integers(3, 7)
    x = torch.tensor(rng.integers(20, size=(rows, columns))).float()
    return dict(x=x, lengths=torch.tensor(rng.integers(1, columns + 1, size=rows)))


puzzle(
    inputs,
    "(x * (torch.arange(x.shape[1]) < lengths[:, None])).sum(1) / lengths",
    example=dict(
        x=torch.tensor([[2.0, 4, 99, 99], [1, 5, 9, 99], [8, 6, 8, 6]]),
        lengths=torch.tensor([2, 3, 4]),
    ),
    hint="The padding has to stay out of the sum, and also out of the count that "
    "you divide by.",
    why="Comparing positions with a column of lengths makes the mask, which "
    "zeroes the padding. `mean` would still divide by the full width.",
)

# %%
