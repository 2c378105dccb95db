# group: Masks and where
# level: easy

# %% [markdown]
# # One bad apple
#
# Throw away every row of `x` that has a negative number in it.

# %%
import numpy as np
from stridescope import puzzle


def inputs(rng):
    rows, columns = rng.integers(3, 7), rng.integers(2, 5)
    return dict(x=rng.integers(-2, 9, size=(rows, columns)))


puzzle(
    inputs,
    "x[(x >= 0).all(axis=1)]",
    example=dict(
        x=np.array([[1, 2, 3], [4, -5, 6], [7, 8, 9], [-1, 2, -3], [5, 5, 5]]),
    ),
    hint="A mask with the shape of `x` picks single cells. To pick rows, you "
    "need one bool for each row.",
    why="`all` boils each row down to one bool, and a mask of one axis keeps "
    "whole rows. Zero is not negative, hence `>=`.",
)

# %%
