# tags: padding, lengths, maxLen

# %% [markdown]
# # sequenceMask: lengths into a mask
# Each row is true up to its length.
#
# Point at a cell to see the length that decided it.

# %%
from nd4j import *

lengths = Nd4j.createFromArray(1, 4, 0, 3)
mask = Nd4j.sequenceMask(lengths, 5)

# %% [markdown]
# If `maxLen` is too small, ND4J widens the mask. TensorFlow would cut it short.

# %%
widened = Nd4j.exec(SequenceMask(lengths, 2))[0]
