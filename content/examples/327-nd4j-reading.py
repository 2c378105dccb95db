# tags: cast, convert, list, element, buffer

# %% [markdown]
# # Types, and reading values out
# A cast to integers cuts toward zero. Point at a cell of `whole` to see what it was.

# %%
from nd4j import *

x = Nd4j.create([[1.7, -1.7, 0.5], [2.5, -0.9, 3.0]])
whole = x.castTo(DataType.INT)

# %%
print(x.dataType().name(), whole.dataType().toString())
print(x.getDouble(0, 1), x.getFloat(0, 2))
print(x.getInt(0, 1), x.getLong(1, 0))
print(x.toDoubleMatrix(), x.toFloatMatrix(), sep="\n")
print(x.toIntMatrix(), x.toLongMatrix(), whole.tolist())
print(whole.toString())

# %% [markdown]
# A view lists its own elements. Its `data()` is the whole buffer.

# %%
row = x.getRow(1)
print(row.toDoubleVector(), row.toFloatVector())
print(row.toIntVector(), row.toLongVector())
data = row.data()
print(data.dataType(), data.toString())
print(data.getDouble(0), data.getFloat(2))
print(data.getInt(0), data.getLong(2))
print(data.asDouble(), data.asFloat(), sep="\n")
print(data.asInt(), data.asLong(), data.tolist())
