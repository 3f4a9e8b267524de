"""Norms, losses, embeddings, dropout and attention agree with their formulas."""

import torch
import torch.nn.functional as F
from checks import raises, same
from torch import nn

torch.manual_seed(0)
x = torch.randn(3, 4, 5) + 10


def close(actual, expected):
    same(actual, expected, tolerance=1e-4)


def standard(values, dims):
    return (values - values.mean(dims, True)) / (values.var(dims, correction=0, keepdim=True) + 1e-5).sqrt()


close(nn.LayerNorm(5)(x), standard(x, 2))
close(nn.InstanceNorm1d(4)(x), standard(x, 2))
close(nn.GroupNorm(2, 4)(x), standard(x.view(3, 2, 10), 2).view_as(x))
close(nn.RMSNorm(5)(x), x / x.square().mean(2, True).sqrt())

norm = nn.BatchNorm1d(4, momentum=None)
close(norm(x), standard(x, (0, 2)))
close(norm.running_var, x.var((0, 2)))
close(norm.eval()(x), (x - x.mean((0, 2), True)) / x.std((0, 2), keepdim=True))
assert norm.num_batches_tracked == 1
with raises(ValueError, "more than 1 value"):
    norm.train()(torch.ones(1, 4))

scores, weight = torch.randn(3, 4), torch.tensor([1.0, 2, 3, 4])
logs, target = scores - scores.logsumexp(1, True), torch.tensor([3, -100, 1])
close(F.cross_entropy(scores, target, weight), -(4 * logs[0, 3] + 2 * logs[2, 1]) / 6)
close(F.cross_entropy(scores, target.clamp_min(0)), F.cross_entropy(scores, F.one_hot(target.clamp_min(0)).float()))
with raises(IndexError, "Target 4 is out of bounds"):
    F.cross_entropy(scores, torch.tensor([0, 4, 1]))
with raises(ValueError, "batch_size"):
    F.cross_entropy(scores, target[:2])
same(F.binary_cross_entropy(torch.zeros(1), torch.ones(1)), 100)
with raises(RuntimeError, "between 0 and 1"):
    F.binary_cross_entropy(weight, weight / 4)
same(torch.tensor([1000.0, -torch.inf]).softmax(0), [1, 0])

same(F.embedding(torch.tensor([2, 0]), scores), scores[[2, 0]])
for index in (3, -1):
    with raises(IndexError, "out of range"):
        F.embedding(torch.tensor([index]), scores)
table = torch.tensor([[3.0, 4], [6, 8]])
F.embedding(torch.tensor([1, 1]), table, max_norm=1)
close(table, [[3, 4], [0.6, 0.8]])

assert F.dropout(torch.ones(100), 0.5).unique().tolist() == [0, 2]
assert (F.dropout2d(torch.ones(2, 8, 3, 3)).std((2, 3)) == 0).all()

q, k, v = torch.randn(2, 4, 3, 8), torch.randn(2, 2, 5, 8), torch.randn(2, 2, 5, 6)
visible = torch.ones(3, 5, dtype=torch.bool).tril()
weights = (q @ k.repeat_interleave(2, 1).mT / 8**0.5).masked_fill(~visible, -torch.inf).softmax(-1)
expected = weights @ v.repeat_interleave(2, 1)
close(F.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True), expected)
visible[1], expected[:, :, 1] = False, 0
close(F.scaled_dot_product_attention(q, k, v, visible, enable_gqa=True), expected)

attention, padding = nn.MultiheadAttention(5, 5, batch_first=True), torch.tensor([[False, False, False, True]] * 3)
output, weights = attention(x, x, x, padding)
close(attention(x, x[:, :3], x[:, :3], need_weights=False)[0], output)
same(weights[..., 3], torch.zeros(3, 4))
