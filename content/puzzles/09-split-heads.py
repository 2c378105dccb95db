# group: Reshape and transpose
# level: medium
# library: PyTorch

# %% [markdown]
# # Split the heads
#
# Each row of `x` holds the features of `n` heads, one head after another. Give each head a matrix
# of its own.

# %%
import torch
from stridescope import puzzle


def inputs(rng):
    tokens, n, width = rng.integers(2, 5, size=3).tolist()
    x = rng.integers(100, size=(tokens, n * width))
    return dict(x=torch.tensor(x), n=n)


puzzle(
    inputs,
    "x.view(len(x), n, -1).transpose(0, 1)",
    example=dict(x=torch.arange(18).view(3, 6), n=2),
    hint="Going straight to the final shape mixes the rows up. Split one axis "
    "where it is, and only then move it.",
    why="`view` splits the features into heads without changing their order, "
    "and `transpose` brings the heads to the front.",
    view=True,
)

# %%
