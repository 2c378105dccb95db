# group: Reshape and transpose
# level: easy

# %% [markdown]
# # Deal the cards
#
# Deal `cards` one at a time to `n` players in turn. Each row is one hand.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    n, rounds = rng.integers(2, 6, size=2)
    return dict(cards=rng.permutation(n * rounds), n=n)


puzzle(
    inputs,
    "cards.reshape(-1, n).T",
    example=dict(cards=np.arange(12), n=3),
    hint="A reshape fills one row after another. What would it give you if each "
    "row were one round of the deal?",
    why="The reshape makes a row for each round, so each column is a hand, and "
    "the transpose lays the hands down as rows.",
)

# %%
