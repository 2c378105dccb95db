# tags: multi-head, transpose, contiguous, transformer

# %% [markdown]
# # Splitting and merging attention heads
# Each token's six features are cut into two heads of three, and then the heads move in front of the tokens.
#
# Point along a head: it holds the same three columns of every token.

# %%
import torch

x = torch.arange(24).view(4, 6)  # tokens, features
heads = x.view(4, 2, 3).transpose(0, 1)

# %% [markdown]
# Merging undoes the two steps in reverse. Attention's output is dense by head, so this `reshape` has to copy.

# %%
attended = heads.contiguous()
merged = attended.transpose(0, 1).reshape(4, 6)
