# tags: loop, visit, memory order, strides

# %% [markdown]
# # Iterating over an array
# `iterate` visits every position with the last axis fastest, whatever the layout. Here each cell gets the
# number of its turn.

# %%
from nd4j import *

turns = Nd4j.zeros(3, 4, 'f')
seen = []
Shape.iterate(turns, seen.append)
for turn, position in enumerate(seen):
    turns.putScalar(position, turn)

# %% [markdown]
# In the order of memory, one loop of twelve would do.

# %%
for axis in Shape.createSortedStrides(turns.stride()):
    print("axis", axis.getPermutation(),
          "has stride", axis.getStride())
loops = Shape.prepareRawArrayIter(turns)
loops.getNDim()
loops.getShape()
Shape.newStrides([12, 4, 1], 2, [])
memory = turns.ravel('f')
