# group: Padding and attention
# level: hard
# library: PyTorch

# %% [markdown]
# # Backwards, but not the padding
#
# Reverse the first `lengths` cells of each row of `x`, and leave the padding after them where it
# is.

# %%
import torch
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(2, 5), rng.integers(3, 7)
    x = torch.tensor(rng.integers(100, size=(rows, columns)))
    return dict(x=x, lengths=torch.tensor(rng.integers(columns + 1, size=rows)))


puzzle(
    inputs,
    "x.gather(1, torch.where((j := torch.arange(x.shape[1])) < lengths[:, None], lengths[:, None] - 1 - j, j))",
    example=dict(
        x=torch.tensor([[1, 2, 3, -1, -2], [4, 5, 6, 7, 8], [8, 9, -3, -4, -5]]),
        lengths=torch.tensor([3, 5, 2]),
    ),
    hint="Choose between two matrices of positions rather than of values, and "
    "gather once. `:=` can name a part that you need twice.",
    why="A real position `j` reads from `length - 1 - j`, and a padded one from "
    "itself. `gather` then follows those positions along each row.",
)

# %%
