# tags: element-wise, clip, function

# %% [markdown]
# # Transforms: activations and rounding
# Each row of the table is one function of the same seven values. A last argument of `False` would write in
# place.

# %%
from nd4j import *
from stridescope import show

x = Nd4j.linspace(-1.8, 1.8, 7)
rows = {
    "x": x,
    "relu": Transforms.relu(x),
    "sigmoid": Transforms.sigmoid(x),
    "tanh": Transforms.tanh(x),
    "softmax": Transforms.softmax(x),
    "abs": Transforms.abs(x),
    "sign": Transforms.sign(x),
    "neg": Transforms.neg(x),
    "clip": Transforms.min(Transforms.max(x, -1), 1),
    "floor": Transforms.floor(x),
    "round": Transforms.round(x),
    "ceil": Transforms.ceil(x),
    "ceiling": Transforms.ceiling(x),
}
table = Nd4j.vstack(list(rows.values()))
show(table, labels={0: list(rows)})
