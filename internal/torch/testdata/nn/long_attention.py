"""The backward pass of attention works in blocks when there are many weights, and gives the same gradients."""

import torch
from checks import same
from torch.nn import functional as F

torch.manual_seed(0)
query, key, value = (torch.randn(1, heads, length, 2, requires_grad=True) for heads, length in ((4, 1031), (2, 1100), (2, 1100)))
bias = torch.randn(1100, requires_grad=True)
future = torch.full((1031, 1100), -torch.inf).triu(1)
for mask, settings in ((future, {"is_causal": True}), (bias, {"attn_mask": bias[None]})):
    inputs = [query, key, value, bias][: 3 + mask.requires_grad]
    fused = F.scaled_dot_product_attention(query, key, value, scale=1.0, enable_gqa=True, **settings)
    plain = (query @ key.repeat_interleave(2, 1).mT + mask).softmax(-1) @ value.repeat_interleave(2, 1)
    for actual, expected in zip(*(torch.autograd.grad(output.square().sum(), inputs) for output in (fused, plain))):
        same(actual, expected, tolerance=1e-3)
