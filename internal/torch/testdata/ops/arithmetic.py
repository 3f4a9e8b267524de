"""Promotion, rounding, division and the special values of pointwise operators."""

import math

import torch
from checks import raises, same

t = torch.tensor
NAN, INF = math.nan, math.inf

# A tensor with dimensions outranks one without, which outranks a number, unless the category rises.
small = t([1, 5], dtype=torch.uint8)
same(small + 255, [0, 4], torch.uint8)
same(small + t(2), [3, 7], torch.uint8)
same(small + t([2], dtype=torch.int8), [3, 7], torch.int16)
same(small * 0.5, [0.5, 2.5], torch.float32)
same(small / t(2.0, dtype=torch.float64), [0.5, 2.5], torch.float64)
same(t([True, False]) + t([True, True]), [True, True], torch.bool)

# A multiplier stays wide, so it may lie outside the range of the result.
same(t([0.001], dtype=torch.float16) * 1e6, [1000.5], torch.float16)
same(t([2048.0], dtype=torch.float16).addcmul(t([1.0]).half(), t([1.0]).half(), value=3), [2052.0])

top, bottom = t([7, -7, 7, -7]), t([2, 2, -2, -2])
for a, b in [(top, bottom), (top.float(), bottom.float())]:
    same(a // b, [3, -4, -4, 3])
    same(a % b, [1, 1, -1, -1])
    same(a.div(b, rounding_mode="trunc"), [3, -3, -3, 3])
    same(a.fmod(b), [1, -1, 1, -1])
same(t([1.0], dtype=torch.float64) // 0.1, [9.0])
same(t([1.0, -1.0, 0.0]) // 0, [INF, -INF, NAN])
for divisor in (0, t([1, 1, 0, 1])):
    with raises(RuntimeError, "ZeroDivisionError"):
        top % divisor

same(t([2, -1, 3]) ** t([10, -3, -1]), [1024, -1, 0])
same(2 ** t([0.5, 3.0]), [math.sqrt(2), 8], tolerance=1e-6)
with raises(RuntimeError, "negative integer powers"):
    top**-1
same(t([12, -18]).gcd(t([18, 4])), [6, 2])
same(t([1, -8]) << t([3, 64]), [8, 0])

odd = t([NAN, INF, -INF, -0.0])
same(odd.clamp(-1, 1), [NAN, 1, -1, 0])
same(odd.maximum(t(1.0)), [NAN, INF, 1, 1])
same(odd.fmax(t(1.0)), [1, INF, 1, 1])
same(odd.sign(), [0, 1, -1, 0])
same(odd[1:].signbit(), [False, True, True])
same(odd.half().nan_to_num(), [0, 65504, -65504, 0])
same(odd.isclose(odd, equal_nan=True), [True] * 4)
same(t([0.5, 1.5, -2.5]).round(), [0, 2, -2])
same(t([1000.0, 1e15], dtype=torch.float64).log10(), [3, 15])
same((2.0 ** torch.arange(-100, 100)).log2(), torch.arange(-100.0, 100))

for name in "exp expm1 log log1p log2 sqrt sin cos tan asin acos atan sinh cosh tanh asinh atanh erf erfc".split():
    points = [0.001, 0.4, 0.999]
    expected = [getattr(math, name)(x) for x in points]
    same(getattr(torch, name)(t(points, dtype=torch.float64)), expected, tolerance=1e-13)
    same(getattr(torch, name)(t(points[:2])), expected[:2], tolerance=1e-6)

# Results follow the memory order of their operands, and writes keep the destination's.
columns = torch.arange(6.0).view(2, 3).t()
assert (columns // 2).stride() == columns.lerp(columns, 0.3).stride() == (columns > 1).stride() == (1, 3)
assert columns.masked_fill(columns > 1, 0).stride() == (2, 1)
assert columns.add_(1) is columns and columns.stride() == (1, 3)
same(torch.zeros(1).expand(3).fill_(2), [2, 2, 2])

with raises(RuntimeError, "can't be cast"):
    top.mul_(0.5)
with raises(RuntimeError, "more than one element"):
    torch.zeros(1).expand(3).add_(1)
with raises(RuntimeError, "without overflow"):
    odd.half().masked_fill(odd > 0, -1e9)
with raises(RuntimeError, "bool tensor"):
    -t([True])
with raises(TypeError):
    torch.eq(2, top)

# Rotary position embeddings turn pairs of floats as complex numbers.
pairs = t([[1.0, 2.0], [3.0, 4.0]], requires_grad=True)
turned = torch.view_as_complex(pairs) * torch.polar(torch.ones(2), t([math.pi / 2, 0]))
same(torch.view_as_real(turned), [[-2, 1], [3, 4]], tolerance=1e-6)
same(torch.view_as_real((turned.conj() + 1j).sum()), [1, -3], tolerance=1e-6)
same(turned.detach().abs(), [math.sqrt(5), 5], tolerance=1e-6)
same(torch.autograd.grad(torch.view_as_real(turned).sum(), pairs)[0], [[1, -1], [1, 1]], tolerance=1e-6)
