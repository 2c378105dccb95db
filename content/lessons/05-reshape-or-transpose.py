# tags: flatten, ravel, permute, swapaxes, heads
# hint: reshape-not-transpose

# %% [markdown]
# # Reshape or transpose
#
# Both can give the shape that you want. Only one of them puts the numbers where you meant.
#
# Here are 2 sensors with 3 readings each. We want a table of 3 by 2, with a row for each moment and a column for each
# sensor. The first sensor reads in the tens, and the second in the twenties.

# %%
import numpy as np

x = np.array([[10, 11, 12],
              [20, 21, 22]])

# %% [markdown]
# ## Reshaping
#
# **Predict:** we reshape it to `(3, 2)`. What is the middle row, `r[1]`?
#
# - [ ] `[11, 21]` — That is the row that we want. But reshape does not know what the axes mean.
# - [x] `[12, 20]` — Reshape reads 10, 11, 12, 20, 21, 22, and starts a new row after every two.
# - [ ] `[20, 21]` — That would be the start of the old second row. The old rows do not survive.

# %%
r = x.reshape(3, 2)

# %% [markdown]
# The shape is right, there is no error, and each column mixes the two sensors. A transpose moves whole axes instead. Follow
# the colours of the axes: they have swapped sides.

# %%
t = x.T

# %% [markdown]
# ## One after the other
#
# In memory the numbers still lie as 10, 11, 12, 20, 21, 22. `t` only has other strides.
#
# **Predict:** we flatten `t` with `reshape(-1)`, where -1 means “as long as it takes”. What is `flat[:3]`?
#
# - [ ] `[10, 11, 12]` — That is the order in memory. Reshape follows the order in which you read `t`, row by row.
# - [x] `[10, 20, 11]` — It reads `t` row by row. No single stride visits memory in that order, so it has to copy.

# %%
flat = t.reshape(-1)

# %% [markdown]
# Point along `flat`, and watch its sources jump to and fro. So a reshape is a view when it can be, and a copy when it must.
# PyTorch's `view` raises an error here instead.
#
# ## Splitting an axis
#
# Attention cuts each token's features into heads. Here 3 tokens have 4 features each. The tens digit is the token, and the
# last digit is the feature. We want 2 heads, each with 2 features of **every** token.

# %%
tokens = np.array([[10, 11, 12, 13],
                   [20, 21, 22, 23],
                   [30, 31, 32, 33]])

# %% [markdown]
# **Predict:** we reshape straight to (head, token, feature). Head 0 should start its rows with 10, 20 and 30. What is `mixed[0, :, 0]`?
#
# - [ ] `[10, 20, 30]` — That needs the axis of heads to move past the axis of tokens, which a reshape cannot do.
# - [ ] `[10, 11, 12]` — Each row holds two features, so the next row starts two numbers on.
# - [x] `[10, 12, 20]` — Head 0 just gets the first six numbers: all of one token, and half of the next.

# %% memory=false
mixed = tokens.reshape(2, 3, 2)

# %% [markdown]
# Do it in two steps. Split the last axis where it stands, and then move the heads to the front.
# Each head now has a row for every token.

# %% memory=false
split = tokens.reshape(3, 2, 2)
heads = split.transpose(1, 0, 2)

# %% [markdown]
# ## In short
#
# Reshape splits an axis, or merges neighbours. Transpose changes their order.
#
# - Puzzles: [Deal the cards](#puzzle=deal) and [Split the heads](#puzzle=split-heads).
# - Examples: [the heads of attention](#example=attention-heads).
# - **Next lesson: [Broadcasting](#lesson=broadcasting)**
