# tags: mse, regression, squeeze, column vector, broadcasting
# hint: outer-broadcast

# %% [markdown]
# # A loss over every pair
# The predictions are perfect, and the loss is not 0. A column minus a vector is a square, which compares each
# prediction with every target.
#
# Look at `errors`: only its diagonal was meant.

# %%
import numpy as np

predicted = np.array([[1.0], [2.0], [3.0], [4.0]])
target = np.array([1.0, 2.0, 3.0, 4.0])
errors = predicted - target
loss = (errors**2).mean()
