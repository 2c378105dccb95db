# tags: attention, sequence mask, look-ahead, transformer

# %% [markdown]
# # A causal mask with padding
# One triangle serves the whole batch, and each sequence hides its own padding.
#
# Point at a False in `allowed` to see what both masks say there.

# %%
import tensorflow as tf

lengths = tf.constant([4, 2])
is_real = tf.sequence_mask(lengths, 4)
position = tf.range(4)
causal = position[:, None] >= position
allowed = causal & is_real[:, None, :]

# %%
scores = tf.where(allowed, tf.zeros([2, 4, 4]), -1e9)
weights = tf.nn.softmax(scores)
