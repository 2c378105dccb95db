# tags: causal, softmax, NaN, masked_fill, leak
# library: PyTorch
# hint: mask-does-not-mask, fully-masked-row

# %% [markdown]
# # Attention masks
#
# Decide who may look at whom, and learn where leaks and NaNs come from.
#
# Attention has a score for each **query** (a row) and each **key** (a column). Softmax turns each row into weights that add
# up to 1. A mask says which keys a query may look at. In a **causal** mask, a token sees itself and those before it.
#
# **Point along a row** of the mask. Query 0 sees one key, and query 3 sees all four.

# %%
import torch

query = torch.tensor([[0], [1], [2], [3]])
key = torch.tensor([0, 1, 2, 3])
causal = key <= query

# %% [markdown]
# ## Hiding the future
#
# To keep things simple, every score is 1. We multiply the scores by the mask, so those of the future become 0.
#
# **Predict:** query 0 should look only at key 0. How many keys get some of its weight? In code, that is `(attended[0] > 0).sum()`.
#
# - [ ] `1` — That is what we want. But softmax takes `exp` of each score, and `exp(0)` is 1.
# - [x] `4` — A score of 0 is an ordinary score. More than half of the weight goes to the future.

# %%
scores = torch.ones(4, 4)
zeroed = scores * causal
attended = zeroed.softmax(dim=-1)

# %% [markdown]
# A hidden score has to be -∞, since `exp(-∞)` is 0. `masked_fill` writes where its mask is **True**, so we turn ours round
# with `~`. Take the `~` away to see what happens if you forget it.

# %%
hidden = scores.masked_fill(~causal, -torch.inf)
weights = hidden.softmax(dim=-1)

# %% [markdown]
# ## Hiding the padding
#
# Now the first token is padding. Nobody should look at it.
#
# **Predict:** `real` is `[False, True, True, True]`, and we combine it with the causal mask. What is the last row, `allowed[3]`?
#
# - [x] `[False, True, True, True]` — The mask `real` lines up with the last axis, the keys. So it clears column 0 in every row.
# - [ ] `[True, True, True, True]` — That would be `real[:, None]`, which clears the padding's own row, and lets the others look at it.

# %%
real = torch.tensor([False, True, True, True])
allowed = causal & real

# %% [markdown]
# With a batch, the scores have the axes (batch, head, query, key). A padding mask of (batch, key) then needs `[:, None, None, :]`.
#
# ## A row with nothing left
#
# Look at row 0 of `allowed`. That query may only see key 0, and key 0 is padding.
#
# **Predict:** every score in that row becomes -∞. After the softmax, what is `final[0, 0]`?
#
# - [ ] `0.0` — Each `exp` is 0, but softmax then divides by their total, which is 0 as well.
# - [ ] `0.25` — That is what a large finite fill such as -1e9 gives. It hides the problem, and looks at hidden keys.
# - [x] `nan` — It is 0 divided by 0. The NaN then spreads to whatever is computed from that row.

# %%
blocked = scores.masked_fill(~allowed, -torch.inf)
final = blocked.softmax(dim=-1)

# %% [markdown]
# One cure is to let every token see itself. In the cell that makes `allowed`, write `causal & real | (key == query)`.
#
# ## In short
#
# Hide with -∞ before the softmax, hide keys and not queries, and leave every row something to look at. Check
# what True means in each call: to `masked_fill` it means “hide”, and to `scaled_dot_product_attention` it means “keep”.
#
# - Puzzles: [An open prompt](#puzzle=open-prompt) and [Keep to your own document](#puzzle=packed-documents).
# - Examples: [a mask for a whole batch](#example=causal-with-padding).
# - **Next lesson: [One idea, four libraries](#lesson=four-libraries)**
