# group: Padding and attention
# level: medium
# library: PyTorch

# %% [markdown]
# # Keep to your own document
#
# Several documents share one sequence, and `docs` says which each token is from. Let each row see
# itself and the earlier tokens of its own document.

# %%
import torch
from stridescope import puzzle


def inputs(rng):
    docs = rng.integers(3, size=rng.integers(4, 9))
    return dict(docs=torch.tensor(docs).sort().values)


puzzle(
    inputs,
    "(docs[:, None] == docs).tril()",
    example=dict(docs=torch.tensor([0, 0, 0, 1, 1, 2, 2])),
    hint="First make the squares: which pairs of tokens belong together? Then "
    "cut off the future.",
    why="A column against a row compares every pair, and `tril` keeps the keys "
    "that do not come after their query.",
)

# %%
