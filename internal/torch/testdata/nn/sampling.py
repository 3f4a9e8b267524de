"""Grids, uneven pools, bags and the rarer losses: values and gradients, eager and compiled."""

from functools import partial

import torch
from checks import raises, same
from recorded import compare
from torch import nn
from torch.nn import functional as F

torch.set_default_dtype(torch.float64)
torch.manual_seed(0)
results = {}


def digest(x):
    return [*x.shape, (x.flatten() * torch.arange(1.0, x.numel() + 1).sin()).sum()]


def record(name, function, *inputs, compiled=False):
    inputs = [x.detach().requires_grad_() for x in inputs]
    output = function(*inputs)
    grads = torch.autograd.grad(digest(output)[-1], inputs)
    results[name] = [digest(x) for x in (output, *grads)]
    if compiled:
        same(torch.compile(function, backend="eager")(*inputs), output, tolerance=1e-9)


def spread(*sizes):
    return torch.rand(sizes) * 5 - 2.5


image, grid, volume, volume_grid = spread(2, 2, 4, 5), spread(2, 3, 4, 2), spread(1, 2, 3, 1, 4), spread(1, 2, 3, 2, 3)
for padding in ("zeros", "border", "reflection"):
    for corners in (False, True):
        for mode in ("bilinear", "bicubic"):
            record(f"{mode} {padding} {corners}", lambda x, g: F.grid_sample(x, g, mode, padding, corners), image, grid)
        record(f"nearest {padding} {corners}", lambda x: F.grid_sample(x, grid, "nearest", padding, corners), image)
        sample = partial(F.grid_sample, padding_mode=padding, align_corners=corners)
        record(f"3d {padding} {corners}", sample, volume, volume_grid)
record("affine", lambda theta: F.affine_grid(theta, (2, 1, 3, 4), False), spread(2, 2, 3), compiled=True)
record("affine 3d", lambda theta: F.affine_grid(theta, (1, 1, 2, 3, 4), True), spread(1, 3, 4))
with raises(RuntimeError, "grid_sampler"):
    F.grid_sample(image, volume_grid, align_corners=True)

flat, deep = torch.rand(2, 2, 2), torch.rand(1, 2, 3)
record("fractional", nn.FractionalMaxPool2d((2, 3), (4, 5), _random_samples=flat), spread(2, 2, 11, 14), compiled=True)
record("fractional 3d", nn.FractionalMaxPool3d(2, output_ratio=0.45, _random_samples=deep), spread(1, 2, 7, 9, 11))
record("power", nn.LPPool3d(2, 2, ceil_mode=True), spread(1, 3, 4, 5))
record("unpool", lambda x: nn.MaxUnpool2d(2)(*F.max_pool2d(x, 2, return_indices=True), x.shape), image)
record("pdist", lambda x: F.pdist(x, 3), spread(5, 3), compiled=True)

words, starts = torch.tensor([1, 3, 3, 0, 2, 1]), torch.tensor([0, 3, 3, 4])
for mode in ("sum", "mean", "max"):
    record(f"bags {mode}", lambda w: F.embedding_bag(words, w, starts, mode=mode, padding_idx=0), spread(4, 3))
record("bag rows", lambda w: F.embedding_bag(words.view(2, 3), w, mode="max"), torch.ones(4, 3), compiled=True)
assert str(nn.EmbeddingBag(4, 3)) == "EmbeddingBag(4, 3, mode='mean')"

logs, labels = spread(6, 3, 4).log_softmax(2), torch.tensor([[1, 1, 2], [3, 2, 0], [2, 2, 2]])
record("ctc", lambda x: nn.CTCLoss()(x, labels, (6, 4, 5), (3, 2, 0)), logs)
record("ctc joined", lambda x: F.ctc_loss(x, labels[labels > 0], (6, 4, 4), (3, 2, 3), 0, "none", True), logs)
assert F.ctc_loss(logs, labels, (6, 4, 4), (3, 2, 3), reduction="none")[2].isposinf()
record("margin", lambda x: nn.MultiMarginLoss(2, 0.5, torch.arange(4.0))(x, words[:3]), spread(3, 4))
record("labels", lambda x: nn.MultiLabelMarginLoss()(x, torch.tensor([[3, 0, -1, 1], [1, 1, 2, -1]])), spread(2, 4))
record("soft labels", nn.MultiLabelSoftMarginLoss(), spread(2, 4), torch.rand(2, 4))
record("poisson", nn.PoissonNLLLoss(full=True), spread(6), torch.rand(6) * 3)
record("gaussian", nn.GaussianNLLLoss(eps=0.5), spread(4, 2), spread(4, 2), torch.rand(4))
record("triplet", nn.TripletMarginWithDistanceLoss(swap=True), spread(4, 2), spread(4, 2), spread(4, 2))
record("linear", lambda x, w: F.linear_cross_entropy(x, w, words.view(3, 2)), spread(3, 5), spread(4, 2, 5))

normal = torch.randn(200, 100)
for layer in (nn.AlphaDropout(0.3), nn.FeatureAlphaDropout(0.3)):
    dropped = layer(normal)
    assert abs(dropped.mean()) < 0.05 and abs(dropped.std() - 1) < 0.05 and not dropped.equal(normal)
slopes = -nn.RReLU(0.1, 0.2)(-torch.ones(100))
assert 0.1 <= slopes.min() < 0.12 and 0.18 < slopes.max() <= 0.2

compare(__file__, results)
