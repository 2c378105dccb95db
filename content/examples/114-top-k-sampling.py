# tags: nucleus, logits, decoding, filter

# %% [markdown]
# # Top-k and top-p sampling
# Everything below each row's second-best logit is set to −∞, so softmax gives it nothing.
#
# Point at a −∞ to see the threshold that removed it.

# %%
import torch

logits = torch.tensor([[1.0, 3.0, 0.5, 2.5, 0.0],
                       [2.0, 0.1, 1.5, 1.0, 2.2]])
least = logits.topk(2).values[:, -1:]
too_low = logits < least
top_k = logits.masked_fill(too_low, -torch.inf)

# %% [markdown]
# Top-p sorts the chances, drops what comes after the first 0.8, and scatters that choice back to the tokens'
# own order.

# %%
chances = logits.softmax(-1)
ranked, order = chances.sort(descending=True)
late = ranked.cumsum(-1) - ranked > 0.8
dropped = late.scatter(1, order, late)
