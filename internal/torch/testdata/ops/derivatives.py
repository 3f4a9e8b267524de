"""Every formula agrees with finite differences: backward, forward and second order."""

import torch
from checks import same
from torch.autograd import gradcheck, gradgradcheck

t = torch.tensor
MASK = t([[True, False, True], [False, False, True]])
PLACES = t([[2, 2, 0], [1, 0, 1]])


def operands():
    """Values in (0, 1), no two of which are close."""
    rows = [[[0.31, 0.72, 0.13], [0.94, 0.45, 0.56]], [[0.67, 0.28, 0.89], [0.2, 0.81, 0.37]]]
    return tuple(t(values, dtype=torch.float64, requires_grad=True) for values in rows)


def method(name, *args, **kwargs):
    return lambda x: getattr(x, name)(*args, **kwargs)


def reducing(how):
    return lambda x, y: x.scatter_reduce(1, PLACES, y, how, include_self=how != "mean")


OF_ONE = [
    *map(method, "clone neg abs sign reciprocal floor ceil trunc round frac sqrt rsqrt exp exp2 expm1 log".split()),
    *map(method, "log1p log2 log10 sigmoid logit sin cos tan sinc asin acos atan sinh cosh tanh asinh atanh".split()),
    *map(method, "erf erfc erfinv deg2rad rad2deg angle nan_to_num max min median prod tril triu".split()),
    *(method(name, 1) for name in "sum mean prod logsumexp amax amin var std cumsum cumprod flip roll".split()),
    *(method(name, 1) for name in "unsqueeze diagonal unbind".split()),
    *(method("norm", order, 1) for order in (1, 2, 3, torch.inf)),
    method("view", 3, 2), method("permute", 1, 0), method("select", 1, 2), method("split", 2, 1),
    method("expand", 2, 2, 3), method("unfold", 1, 2, 1), method("repeat", 2, 1, 2), method("pow", 2.5),
    method("as_strided", (2, 2), (1, 1), 1), method("gather", 1, PLACES), method("index_select", 1, PLACES[0]),
    method("clamp", 0.3, 0.7),
    lambda x: (x + 1).acosh(),
    lambda x: (x[:, 1:], x[:, ::2], x[:1].squeeze(), x.t(), x[:, PLACES]),
    lambda x: (x.max(1)[0], x.min(0)[0], x.cummax(1)[0], x.cummin(1)[0], x.sort()[0], x.topk(2)[0]),
    lambda x: torch.constant_pad_nd(x, (2, -1)),
    lambda x: (x - 0.72).cumprod(1),
    lambda x: (x - 0.72).prod(1),
]  # fmt: skip

OF_TWO = [
    torch.sub, torch.mul, torch.div, torch.remainder, torch.fmod, torch.pow, torch.copysign, torch.atan2, torch.hypot,
    torch.logaddexp, torch.logaddexp2, torch.xlogy, torch.maximum, torch.minimum, torch.fmax, torch.fmin,
    *map(reducing, ["sum", "mean", "amax"]),
    lambda x, y: x.add(y[0], alpha=2),
    lambda x, y: (x.addcmul(x, y, value=2), x.addcdiv(x, y, value=2), x.lerp(y, y)),
    lambda x, y: (x.clamp(y, y + 0.3), x.where(MASK, y), x.masked_fill(MASK, y[0, 0]), x.clone().fill_(y[0, 0])),
    lambda x, y: (torch.cat([x, y], 1), x.masked_scatter(MASK, y)),
    lambda x, y: (x.slice_scatter(y[:, 1:], 1, step=2), x.select_scatter(y[0], 0, 1), x.diagonal_scatter(y[:, 0])),
    lambda x, y: (x.index_put((t([1]),), y[0]), x.index_put((t([1, 1]),), y, accumulate=True)),
    lambda x, y: (x.index_add(1, PLACES[0], y, alpha=2), x.index_copy(0, t([1, 0]), y)),
    lambda x, y: (x.scatter(1, PLACES[:, 1:], y[:, 1:]), x.scatter_add(1, PLACES, y)),
]  # fmt: skip

for count, functions in [(1, OF_ONE), (2, OF_TWO)]:
    for function in functions:
        assert gradcheck(function, operands()[:count], check_forward_ad=True)
        assert gradgradcheck(function, operands()[:count])
assert gradcheck(torch.linalg.svdvals, operands()[:1], check_forward_ad=True)
assert gradcheck(lambda x, y: reducing("prod")(x, y - 0.28), operands())

# Where there is no derivative, PyTorch's choice stands.
for function, expected in [
    (torch.amax, [0, 0.5, 0.5]),
    (lambda x: x.max(0).values, [0, 1, 0]),
    (lambda x: x.maximum(t(2.0)), [0, 0.5, 0.5]),
    (lambda x: x.clamp(max=2), [1, 0, 0]),
    (lambda x: x.clamp(max=t(2.0)), [1, 0.5, 0.5]),
    (lambda x: x.abs() + x**0, [0, 1, 1]),
    (lambda x: x[:1].norm() + x[1:].std(), [0, 0, 0]),
]:
    x = t([0.0, 2.0, 2.0], requires_grad=True)
    same(torch.autograd.grad(function(x).sum(), x)[0], expected)
