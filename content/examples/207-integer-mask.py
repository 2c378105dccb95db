# tags: attention_mask, bool, dtype, tokenizer
# hint: integer-mask

# %% [markdown]
# # Zeros and ones that are not a mask
# Integers are positions, whatever they look like. This picks tokens 1 and 0 again and again.
#
# Point at `real` to follow the arrows.

# %%
import torch

tokens = torch.tensor([101, 57, 33, 102, 0, 0])
attention_mask = torch.tensor([1, 1, 1, 1, 0, 0])
real = tokens[attention_mask]
