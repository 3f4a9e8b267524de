"""Reading and writing at positions that tensors give, sorting and searching."""

import math

import torch
from checks import raises, same

t = torch.tensor
x = t([[1, 2, 3], [4, 5, 6]])
cube = torch.arange(24).view(2, 3, 4)

same(x[:, t([-1, 0])], [[3, 1], [6, 4]])
same(cube[t([0, 1]), :, t([3, 0])], [[3, 7, 11], [12, 16, 20]])
same(cube[:, t([0, 1]), t([3, 0])], [[3, 4], [15, 16]])
same(x[x % 2 == 0], [2, 4, 6])
same(x.index_put((t([0, 0]), t([1, 1])), t([10, 20]), accumulate=True), [[1, 32, 3], [4, 5, 6]])
same(x.index_put((t([False, True]),), t(0)), [[1, 2, 3], [0, 0, 0]])
tens = t([10, 20, 30])
shift = torch.compile(lambda mask: x.index_put((mask,), tens, accumulate=True), backend="eager", fullgraph=True)
same(shift(t([False, True])), [[1, 2, 3], [14, 25, 36]])
same(x.index_put((x > 4,), t([7, 8])), [[1, 2, 3], [4, 7, 8]])
same(x.t().take(t([1, -1])), [4, 6])
same(x.index_add(1, t([2, 2]), x[:, :2], alpha=10), [[1, 2, 33], [4, 5, 96]])
same(x.index_copy(0, t([1]), -x[:1]), [[1, 2, 3], [-1, -2, -3]])
same(x.index_fill(1, t([-1]), 0), [[1, 2, 0], [4, 5, 0]])

places = t([[2, 2], [0, 1]])
same(x.gather(1, places), [[3, 3], [4, 5]])
same(x.scatter(1, places, 0), [[1, 2, 0], [0, 0, 6]])
for how, first, second in [("sum", 30, 40), ("prod", 200, 40), ("mean", 15, 40), ("amin", 10, 40)]:
    same(x.scatter_reduce(1, places, x * 10, how, include_self=False), [[1, 2, first], [second, 50, 6]])
same(x.masked_scatter(x > 4, t([7, 8, 9])), [[1, 2, 3], [4, 7, 8]])
same((x % 3 == 0).nonzero(), [[0, 2], [1, 2]])
same(t([1, 3, 1]).bincount(), [0, 2, 0, 1])

# A position out of range raises, and an in-place form then writes nothing.
for kind, call in [
    (IndexError, lambda: x[t([2])]),
    (IndexError, lambda: x[t([0, 1]), t([0, 1, 2])]),
    (IndexError, lambda: x[t([True])]),
    (IndexError, lambda: x.index_select(0, t([-1]))),
    (IndexError, lambda: x.index_put_((t([-3]),), t(0))),
    (RuntimeError, lambda: x.gather(0, places)),
    (RuntimeError, lambda: x.scatter_(0, places, 0)),
    (RuntimeError, lambda: x.masked_scatter(x > 0, t([1]))),
]:
    with raises(kind):
        call()
same(x, [[1, 2, 3], [4, 5, 6]])

mixed = t([2.0, math.nan, -0.0, 2.0, 0.0, -math.inf])
same(mixed.argsort(stable=True), [5, 2, 4, 0, 3, 1])
same(mixed.argsort(descending=True, stable=True), [1, 0, 3, 2, 4, 5])
same(mixed.topk(2).values, [math.nan, 2])
same(mixed.median(), math.nan)
same(t([[4, 1, 3, 2]]).median(1).indices, [3])
same(t([4.0, 1.0, 2.0]).quantile(0.75), 3)
for length, k in [(50, 40), (1000, 5)]:
    values = torch.arange(length) * 37 % 11
    same(values.topk(k).values, values.sort(descending=True).values[:k])

ladder = t([1, 3, 3, 7])
same(torch.searchsorted(ladder, t([3, 8])), [1, 4])
same(torch.bucketize(t([3.0, 0.5]), ladder, right=True), [3, 0])
same(torch.isin(x, ladder), [[True, False, True], [False] * 3])
values, inverse, counts = t([[3, 1], [3, 2]]).unique(return_inverse=True, return_counts=True)
assert (values.tolist(), inverse.tolist(), counts.tolist()) == ([1, 2, 3], [[2, 0], [2, 1]], [1, 1, 2])
same(t([[1, 2], [0, 5], [1, 2]]).unique(dim=0), [[0, 5], [1, 2]])
same(t([1, 1, 2, 1]).unique_consecutive(), [1, 2, 1])

# Enough rows for threads to share, with many ties.
tied = torch.randint(9, (300, 70)).float()
same(tied.median(1).indices, tied.argsort(dim=1, stable=True)[:, 34])
same(tied.cumsum(1)[:, -1], tied.sum(1))
same(torch.fft.fft(tied)[:, 0].real, tied.sum(1), tolerance=1e-5)
values, inverse, counts = tied.unique(return_inverse=True, return_counts=True)
same(values[inverse], tied)
same(counts, tied.flatten().long().bincount())
