# tags: pooling, average, lengths, sentence embedding
# hint: mean-counts-padding

# %% [markdown]
# # A mean that counts the padding
# Every real value is 6, yet the means differ. The padding adds nothing to the sum, and still counts in the
# divisor.
#
# Point at the last mean to see the zeros that it counts.

# %%
import tensorflow as tf

values = tf.fill([3, 4], 6.0)
mask = tf.sequence_mask([4, 2, 1], 4, tf.float32)
kept = values * mask
means = tf.reduce_mean(kept, axis=1)
