"""Totals, extremes, spreads, norms and scans, also of empty and 0-d tensors."""

import math

import torch
from checks import raises, same

t = torch.tensor
NAN, INF = math.nan, math.inf
x = t([[1.0, 5.0, 5.0], [4.0, -2.0, 0.0]])

same(x.sum((0, 1), keepdim=True), [[13]])
same(t([200, 200], dtype=torch.uint8).sum(), 400, torch.int64)
same(torch.ones(5000, dtype=torch.float16).sum(), 5000, torch.float16)
same(x.prod(0), [4, -10, 0])
same(t([[1.0, NAN], [2.0, 4.0]]).nanmean(1), [1, 3])
same(t([[1000.0, 1000.0], [-INF, -INF]]).logsumexp(1), [1000 + math.log(2), -INF], tolerance=1e-6)
same(x.sum_to_size(1, 3), [[5, 3, 5]])
same(x.all(1), [True, False])
same(x.count_nonzero(), 5)

same(x.max(1).values, [5, 4])
same(x.max(1).indices, [1, 0])
same(x.t().argmax(), 2)
same(t([1.0, NAN, 3.0, NAN]).argmin(), 1)
same(t(3.0).max(0).indices, 0)

nothing = torch.zeros(0, 2)
same(nothing.sum(0), [0, 0])
same(nothing.prod(), 1)
same(nothing.mean(), NAN)
assert nothing.all() and not nothing.any() and nothing.amax(1).shape == (0,)
with raises(IndexError, "non-zero size"):
    nothing.amax(0)
with raises(RuntimeError, "Expected reduction dim"):
    nothing.max()
with raises(RuntimeError, "could not infer output dtype"):
    t([1]).mean()
with raises(RuntimeError, "multiple times"):
    x.sum((0, -2))

# The spread survives a large mean, and squares that float32 cannot hold.
pattern = t([-1.0, 0.0, 1.0])
for unit, shift in [(1.0, 1e6), (1e25, 0.0), (1e-25, 0.0)]:
    same((pattern * unit + shift).std() / unit, 1, tolerance=1e-6)
same(x.var(0, unbiased=False), [2.25, 12.25, 6.25])
same(torch.var_mean(x, 0, correction=0)[1], [2.5, 1.5, 2.5])

for order, length in [(2, 5), (1, 7), (0, 2), (INF, 4), (-INF, 3), (3, 91 ** (1 / 3))]:
    same(t([3.0, -4.0]).norm(order), length, tolerance=1e-6)
stretch = t([[0.0, 3.0], [-4.0, 0.0], [0.0, 0.0]])
for order, length in [("fro", 5), ("nuc", 7), (2, 4), (-2, 3), (1, 4), (-INF, 0)]:
    same(torch.linalg.norm(stretch, order), length, tolerance=1e-6)

same(x.cumsum(0), [[1, 5, 5], [5, 3, 5]])
same(x.cumprod(1), [[1, 5, 25], [4, -8, 0]])
same(t([True, True]).cumsum(0), [1, 2], torch.int64)
same(t([2.0**24, 1, 1]).cumsum(0)[-1], 2**24 + 2)
same(x.cummax(1).indices, [[0, 1, 2], [0, 0, 0]])
same(x.diff(prepend=torch.zeros(2, 1)), [[1, 4, 0], [4, -6, 2]])
