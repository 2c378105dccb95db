# tags: mask, bool, causal, band

# %% [markdown]
# # Comparisons and logic
# Comparing a column of positions with a row of them gives the usual attention masks.
#
# Move the cursor through the lines to see each.

# %%
from nd4j import *

key = Nd4j.arange(5)
query = key.reshape(5, 1)
future = query.lt(key)
past = query.gt(key)
itself = query.eq(key)
others = query.neq(key)
causal = query.gte(key)
near = query.sub(key).lte(1)
band = Transforms.and_(causal, near)

# %%
band.any()
band.all()
hidden = Transforms.not_(band)
either = Transforms.or_(future, past)
far = Transforms.xor(causal, band)
