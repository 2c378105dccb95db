# tags: cast, convert, list, element, buffer

# %% [markdown]
# # Types, and reading values out
# A cast to integers cuts toward zero.
#
# Point at a cell of `whole` to see what it was.

# %%
from nd4j import *

x = Nd4j.create([[1.7, -1.7, 0.5], [2.5, -0.9, 3.0]])
whole = x.castTo(DataType.INT)

# %%
x.dataType().name()
whole.dataType().toString()
x.getDouble(0, 1)
x.getFloat(0, 2)
x.getInt(0, 1)
x.getLong(1, 0)
x.toDoubleMatrix()
x.toFloatMatrix()
x.toIntMatrix()
x.toLongMatrix()
whole.tolist()
print(whole.toString())

# %% [markdown]
# A view lists its own elements. Its `data()` is the whole buffer.

# %%
row = x.getRow(1)
row.toDoubleVector()
row.toFloatVector()
row.toIntVector()
row.toLongVector()
data = row.data()
data.dataType()
data.toString()
data.getDouble(0)
data.getFloat(2)
data.getInt(0)
data.getLong(2)
data.asDouble()
data.asFloat()
data.asInt()
data.asLong()
data.tolist()
