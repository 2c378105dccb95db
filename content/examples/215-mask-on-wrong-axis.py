# tags: attention, broadcasting, keys, queries, unsqueeze
# hint: mask-on-wrong-axis

# %% [markdown]
# # Padding hidden on the wrong axis
# The new axis is in the wrong place, so the mask covers rows of queries and not columns of keys. Real tokens
# still attend to padding.
#
# Look at the last columns of `weights`, and then try the hint's fix.

# %%
import tensorflow as tf

is_real = tf.sequence_mask([3, 2], 4)
scores = tf.zeros([2, 4, 4])  # batch, query, key
masked = tf.where(is_real[:, :, None], scores, -1e9)
weights = tf.nn.softmax(masked)
