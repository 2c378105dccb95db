# tags: element-wise, clip, function

# %% [markdown]
# # Transforms: activations and rounding
# Each row of the table is one function of the same six values. A last argument of `False` would write in place.

# %%
from nd4j import *
from stridescope import show

x = Nd4j.create([-2.2, -1.4, -0.6, 0.3, 1.2, 1.8])
rows = {
    "x": x,
    "relu": Transforms.relu(x),
    "sigmoid": Transforms.sigmoid(x),
    "tanh": Transforms.tanh(x),
    "softmax": Transforms.softmax(x),
    "abs": Transforms.abs(x),
    "sign": Transforms.sign(x),
    "neg": Transforms.neg(x),
    "max 1": Transforms.max(x, 1),
    "min 1": Transforms.min(x, 1),
    "floor": Transforms.floor(x),
    "round": Transforms.round(x),
    "ceil": Transforms.ceil(x),
}
table = Nd4j.vstack(list(rows.values()))
show(table, labels={0: list(rows)})

# %% [markdown]
# `ceiling` is another name for `ceil`.

# %%
up = Transforms.ceiling(x)
