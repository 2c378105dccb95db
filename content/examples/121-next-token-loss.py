# tags: language model, shift labels, cross entropy, loss

# %% [markdown]
# # The log-probability of each next token
# Position `t` predicts token `t + 1`, so the scores lose their last row and the tokens their first. Point at
# `picked` to see the token that chose each column.

# %%
import torch

torch.manual_seed(0)
tokens = torch.tensor([3, 1, 4, 0, 2])
log_p = torch.randn(5, 5).log_softmax(-1)
targets = tokens[1:, None]
picked = log_p[:-1].gather(1, targets)
