# tags: element-wise, trigonometry, nan, domain

# %% [markdown]
# # Transforms: powers, logarithms and angles
# Outside its domain a function gives NaN or an infinity, and no error.
#
# Point at one to see the value that caused it.

# %%
from nd4j import *
from stridescope import show

x = Nd4j.linspace(-1.5, 1.5, 7)
rows = {
    "x": x,
    "exp": Transforms.exp(x),
    "expm1": Transforms.expm1(x),
    "log": Transforms.log(x),
    "log1p": Transforms.log1p(x),
    "sqrt": Transforms.sqrt(x),
    "pow": Transforms.pow(x, 2),
    "sinh": Transforms.sinh(x),
    "cosh": Transforms.cosh(x),
}
table = Nd4j.vstack(list(rows.values()))
show(table, labels={0: list(rows)})

# %% [markdown]
# An inverse undoes its function only between the turning points.

# %%
angle = Nd4j.linspace(-3, 3, 7)
from_sin = Transforms.asin(Transforms.sin(angle))
from_tan = Transforms.atan(Transforms.tan(angle))
from_cos = Transforms.acos(Transforms.cos(angle))
