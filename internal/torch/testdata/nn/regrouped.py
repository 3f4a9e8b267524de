"""Several operators that the compiler runs as one contraction give what they give apart."""

import math
import sys

import torch
from torch import nn
from torch.profiler import profile

torch.manual_seed(0)


def kernels_of(call):
    """Gives the result, and the kinds of kernel that ran."""
    with profile(with_flops=True) as recorded:
        result = call()
    return result, [event.key.split()[1] for event in recorded.key_averages() if event.key.startswith("#")]


def check(function, *inputs, fuses=True, **options):
    torch.compiler.reset()
    compiled = torch.compile(function, fullgraph=True, **options)
    actual, kernels = kernels_of(lambda: compiled(*inputs))
    torch.testing.assert_close(actual, function(*inputs), equal_nan=True)
    if sys.implementation.name == "magneto":
        assert ("attention" in kernels) == fuses, (function.__name__, kernels)


def scores(q, k):
    return q @ k.transpose(-2, -1)


def plain(q, k, v, _):
    return (scores(q, k) / math.sqrt(q.size(-1))).softmax(-1) @ v


def hidden(q, k, v, visible):
    return (scores(q, k) * 0.3).masked_fill(visible == 0, -math.inf).softmax(-1) @ v


def hidden_in_place(q, k, v, visible):
    weights = scores(q, k)
    weights *= 0.3
    weights.masked_fill_(~visible, -1e9)
    return nn.functional.dropout(weights.softmax(-1), 0.1, training=False) @ v


def kept(q, k, v, visible):
    return torch.where(visible, scores(q, k), torch.finfo(q.dtype).min).softmax(-1, dtype=q.dtype) @ v


def biased(q, k, v, visible):
    return (k[..., :1, 0:1] + scores(q, k) + visible.float().log()).softmax(-1) @ v


def flattened(q, k, v, visible):
    weights = torch.bmm(q.flatten(0, 1), k.flatten(0, 1).transpose(1, 2)).unflatten(0, (2, 3)) + visible[:, :, :1]
    return torch.bmm(weights.flatten(0, 1).softmax(-1), v.flatten(0, 1))


def summed(q, k, v, _):
    return torch.einsum("bhij,bhjd->bhid", (torch.einsum("bhid,bhjd->bhij", q, k) * 0.5).softmax(-1), v)


def one_head(q, k, v, _):
    return scores(q[0, 0], k[0, 0]).softmax(1) @ v[0, 0]


def windows(q, k, v, _):
    return scores(q.expand(4, *q.shape).contiguous(), k.repeat(4, 1, 1, 1, 1)).softmax(-1) @ v.repeat(4, 1, 1, 1, 1)


def returned(q, k, v, _):
    weights = scores(q, k).softmax(-1)
    return weights @ v, weights


def down_columns(q, k, v, _):
    return scores(q, k).softmax(-2) @ v


def scaled_late(q, k, v, visible):
    return ((scores(q, k) + visible) * 2).softmax(-1) @ v


def negated(q, k, v, _):
    return (scores(q, k) * -1).softmax(-1) @ v


def rounded(q, k, v, _):
    return scores(q, k).round().softmax(-1) @ v


for queries, keys in ((37, 150), (2, 150), (9, 9)):
    q, k, v = torch.randn(2, 3, queries, 12), torch.randn(2, 3, keys, 12), torch.randn(2, 3, keys, 7)
    # One row sees nothing, and no row sees the last keys.
    visible = torch.rand(2, 1, queries, keys) < 0.7
    visible[0, 0, 1], visible[..., keys * 2 // 3 :] = False, False
    for function in (plain, hidden, hidden_in_place, kept, biased, flattened, summed, one_head, windows):
        check(function, q, k, v, visible)
    for function in (returned, down_columns, scaled_late, negated, rounded):
        check(function, q, k, v, visible, fuses=False)

check(hidden, q.double(), k.double(), v.double(), visible)
check(hidden, q, k, v, visible, dynamic=True)
check(hidden, q.bfloat16(), k.bfloat16(), v.bfloat16(), visible, fuses=False)
q[0, 1, 2, 3], k[1, 2, 0, 0] = math.nan, math.inf
check(hidden_in_place, q, k, v, visible)


def gradients(step, layer, inputs):
    layer.zero_grad()
    loss = step(layer, inputs)
    return kernels_of(loss.backward)[1], layer.weight.grad


def recur(layer, inputs):
    state = inputs[0]
    for x in inputs:
        state = layer(state + x).tanh()
    return (state * state).sum() + layer.weight.square().sum()


layer, inputs = nn.Linear(24, 24), torch.randn(9, 2, 24)
kernels, actual = gradients(torch.compile(recur), layer, inputs)
torch.testing.assert_close(actual, gradients(recur, layer, inputs)[1])
if sys.implementation.name == "magneto":
    # Each step but the first hands a gradient back, and one product gives the weight's.
    assert kernels.count("matmul") == len(inputs), kernels
