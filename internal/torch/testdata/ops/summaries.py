"""Statistics, ranks of long rows, and lists of positions."""

import math

import torch
from checks import raises, same

t, nan = torch.tensor, math.nan
torch.manual_seed(0)

# Long rows are sifted by topk, and sorted by their digits.
for dtype in [torch.float32, torch.float64, torch.int64]:
    row = (torch.randn(700) * 20).round().div(1 if dtype == torch.int64 else 8).to(dtype)
    numbers = row.tolist()
    for descending in [False, True]:
        order = sorted(range(700), key=numbers.__getitem__, reverse=descending)
        same(row.sort(stable=True, descending=descending).indices, order)
        for k in [1, 10, 300]:
            same(row.topk(k, largest=descending).values, row[order[:k]])
    for k in [1, 2, 350, 700]:
        same(row.kthvalue(k).values, sorted(numbers)[k - 1])
for place in [0, 150]:
    row = torch.arange(200.0).index_fill(0, t(place), nan)
    same(row.topk(2).indices, [place, 199])
    same(row.topk(2, largest=False).indices, [0, 1] if place else [1, 2])
    same(row.argsort()[-1], place)

same(torch.stack(t([3, 1, 3, 2, 1]).mode()), [1, 4])
same(t([[nan, 3, 1, 2], [nan] * 4]).nanmedian(1).values, [2, nan])
same(t([nan, 4, 2]).nanquantile(0.25), 2.5)
same(t([-math.inf, 0, 0]).logcumsumexp(0), [-math.inf, 0, math.log(2)], tolerance=1e-6)
with torch.autograd.forward_ad.dual_level():  # large totals round coarsely, and their derivatives must not
    dual = torch.autograd.forward_ad.make_dual(torch.full((3,), 1e4), t([3.0, 1.0, 2.0]))
    same(torch.autograd.forward_ad.unpack_dual(dual.logcumsumexp(0)).tangent, [3, 2, 2], tolerance=1e-5)

samples = t([[0.0, 1, 2], [4, 2, 0]])
same(samples.cov(), [[1, -2], [-2, 4]], tolerance=1e-6)
same(samples.cov(fweights=t([2, 1, 0])), samples[:, [0, 0, 1]].cov(), tolerance=1e-6)
same(samples.corrcoef(), [[1, -1], [-1, 1]], tolerance=1e-6)
same(samples.renorm(1, 0, 3), [[0, 1, 2], [2, 1, 0]], tolerance=1e-6)
points = torch.randn(30, 2, dtype=torch.float64)
same(torch.cdist(points, points + 1), (points[:, None] - points - 1).norm(dim=-1), tolerance=1e-9)
places = t([0.0, 1, 3, 4])
same(torch.gradient(places**2, spacing=(places,), edge_order=2)[0], 2 * places, tolerance=1e-6)
same(torch.cumulative_trapezoid(places, places), [0.5, 4.5, 8])

same(places.histc(2), [2, 2])
same(places.histogram(t([1.0, 2, 4]), weight=places).hist, [1, 7])
same(torch.histogramdd(samples.T, [2, 2]).hist, [[0, 1], [1, 1]])
with raises(RuntimeError, "finite"):
    t([0, math.inf]).histc()
with raises(RuntimeError, "negative"):
    samples.cov(aweights=t([1.0, -1, 1]))

same(torch.combinations(t([1, 2, 3])), [[1, 2], [1, 3], [2, 3]])
same(torch.combinations(t([1, 2]), 2, True), [[1, 1], [1, 2], [2, 2]])
same(torch.triu_indices(2, 3, 1), [[0, 0, 1], [1, 2, 2]])
same(samples.nonzero_static(size=5), [[0, 1], [0, 2], [1, 0], [1, 1], [-1, -1]])
same(torch.block_diag(t([1, 2]), t([[3], [4]])), [[1, 2, 0], [0, 0, 3], [0, 0, 4]])
same(places.index_reduce(0, t([1, 1]), t([5.0, 2]), "amax"), [0, 5, 3, 4])
same(places.as_strided_scatter(t([7.0, 8]), (2,), (2,), 1), [0, 7, 3, 8])
same(t([0, 1, -1.0]).nextafter(t(-0.5)), [-(2**-149), 1 - 2**-24, 2**-24 - 1])
same(places.frexp().exponent, [0, 1, 2, 3], torch.int32)
