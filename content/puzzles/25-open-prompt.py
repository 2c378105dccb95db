# group: Padding and attention
# level: medium
# library: PyTorch

# %% [markdown]
# # An open prompt
#
# Make an attention mask for `n` tokens. Each row sees itself and what is before it, and every row
# sees the first `prompt` tokens.

# %%
import torch
from stridescope import puzzle


def inputs(rng):
    n = int(rng.integers(3, 8))
    return dict(n=n, prompt=rng.integers(n + 1))


puzzle(
    inputs,
    "(torch.arange(n) <= torch.arange(n)[:, None]) | (torch.arange(n) < prompt)",
    example=dict(n=6, prompt=3),
    hint="It is two simple masks in one. Write each as a comparison of a column "
    "number with something.",
    why="The first comparison is the causal triangle. The second is a single "
    "row, which `|` repeats for every query.",
)

# %%
