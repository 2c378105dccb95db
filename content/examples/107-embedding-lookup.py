# tags: gather, tokens, vocabulary, table

# %% [markdown]
# # Embedding lookup
# Each token id is replaced by its row of the table, so the ids' shape gains one axis.
#
# Point at a vector to see the id that chose it.

# %%
import tensorflow as tf

table = tf.reshape(tf.range(15.0), [5, 3])
ids = tf.constant([[4, 0, 2], [2, 2, 1]])
vectors = tf.nn.embedding_lookup(table, ids)
