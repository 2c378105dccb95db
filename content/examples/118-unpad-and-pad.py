# tags: boolean mask, scatter, variable length, unpad

# %% [markdown]
# # Removing padding, and putting it back
# Only the real tokens need computing.
#
# Open the `boolean_mask` chip to see how it finds them.

# %%
import tensorflow as tf

tokens = tf.constant([[5, 3, 8, 0],
                      [7, 0, 0, 0],
                      [2, 9, 4, 6]])
is_real = tokens != 0
flat = tf.boolean_mask(tokens, is_real)

# %% [markdown]
# The mask's coordinates send each result home.

# %%
places = tf.where(is_real)
padded = tf.scatter_nd(places, flat * 10, [3, 4])
