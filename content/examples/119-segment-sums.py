# tags: segment, scatter add, graph, group by, pooling

# %% [markdown]
# # Summing by group
# Rows with the same id are added up, as when a graph's nodes collect their messages.
#
# Point at a total to see its rows. Nothing was sent to group 1.

# %%
import tensorflow as tf

rows = tf.reshape(tf.range(1, 11), [5, 2])
group = tf.constant([2, 0, 2, 3, 0])
totals = tf.math.unsorted_segment_sum(rows, group, 4)
