"""Products of few rows share a parallel loop, unless one needs more of another than its own element."""

import torch
import torch.nn.functional as F
from checks import same
from torch import nn

torch.manual_seed(0)
a, b, c, d, e = (nn.Linear(256, width) for width in (768, 768, 768, 72, 256))


def apart(x):
    return a(x), d(x), b(x), e(x), c(x)


def gated(x):
    return F.silu(a(x)) * b(x) + c(x)


def crossed(x):
    return a(x).flip(-1) * b(x)


def shifted(x):
    return a(x)[:, 512:] * e(x)


def stacked(x):
    return a(e(x))


def discarded(x):
    return (a(x) * b(x)).sum() + d(x).sum() + c(x)


with torch.no_grad():
    for function in (apart, gated, crossed, shifted, stacked, discarded):
        compiled = torch.compile(function)
        for x in torch.randn(4, 1, 256):
            same(torch.hstack(tuple(compiled(x))), torch.hstack(tuple(function(x))), tolerance=1e-4)
