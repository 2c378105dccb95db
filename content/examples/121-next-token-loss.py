# tags: language model, shift labels, cross entropy, loss

# %% [markdown]
# # The log-probability of each next token
# Position `t` predicts token `t + 1`, so the scores lose their last row and the tokens their first.
#
# Point at `picked` to see the token that chose each column.

# %%
import torch

torch.manual_seed(0)
tokens = torch.tensor([3, 1, 3, 0, 2])
logits = torch.randn(5, 4)
log_p = logits[:-1].log_softmax(-1)
targets = tokens[1:, None]
picked = log_p.gather(1, targets)
