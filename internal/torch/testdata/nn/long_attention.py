"""The backward pass of attention works in blocks when there are many weights, and gives the same gradients."""

import torch
from checks import same
from torch.nn import functional as F

torch.manual_seed(0)
# Values as wide as the keys go to the one kernel, and others to plain operators.
SHAPES = (2, 6, 3, 850, 840, 3), (1, 2, 1, 2101, 2200, 3), (1, 2, 1, 700, 650, 2)
for batch, heads, groups, length, source, width in SHAPES:
    query = torch.randn(batch, heads, length, 2, requires_grad=True)
    key, value = (torch.randn(batch, groups, source, size, requires_grad=True) for size in (2, width))
    keys, values = (shared.repeat_interleave(2, 1) for shared in (key, value))
    bias = torch.randn(source, requires_grad=True)
    future = torch.full((length, source), -torch.inf).triu(1)

    for mask, settings in ((future, {"is_causal": True}), (bias, {"attn_mask": bias[None]})):
        inputs = [query, key, value, bias][: 3 + mask.requires_grad]
        fused = F.scaled_dot_product_attention(query, key, value, scale=1.0, enable_gqa=True, **settings)
        plain = (query @ keys.mT + mask).softmax(-1) @ values
        grads = (torch.autograd.grad(output.square().sum(), inputs, retain_graph=True) for output in (fused, plain))
        for actual, expected in zip(*grads):
            same(actual, expected, tolerance=1e-3)
