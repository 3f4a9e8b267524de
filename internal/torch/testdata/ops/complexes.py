"""Complex maths agrees with Python's, keeps to the cuts, and has conjugate gradients."""

import torch
from checks import same

numbers = [0.3 + 0.4j, -1.5 + 2j, -2 + 0j, 0.2 - 3j]
z = torch.tensor(numbers, dtype=torch.cdouble)


def near(actual, expected):
    same(actual, expected, tolerance=1e-12)


for function in [abs, lambda x: (1 + 2j) / x, lambda x: x**0.5, lambda x: x**x, lambda x: 2**x, lambda x: x**-1.5]:
    near(function(z), [function(number) for number in numbers])
for name in ["sin", "cos", "tan", "sinh", "cosh", "tanh"]:
    near(getattr(getattr(z, "a" + name)(), name)(), z)
near(z.log().exp(), z)
near(z.log1p().expm1(), z)
near(z.sgn() * z.abs(), z)
near(z[2].conj().sqrt(), -(2**0.5) * 1j)
near(z[0] * 1e300 / (z[0] * 1e300), 1)

near(z.cumprod(0)[2], numbers[0] * numbers[1] * numbers[2])
near(z.prod(), z.cumprod(0)[3])
near(z.mean(), sum(numbers) / 4)
near(z.var(), ((z - z.mean()).norm() ** 2) / 3)
near(torch.vdot(z, z), sum(abs(number) ** 2 for number in numbers))
square = z.view(2, 2)
near(square @ square.adjoint(), (square[:, None] * square.conj()).sum(-1))

x, weights = z.clone().requires_grad_(), z.flip(0)
near(torch.autograd.grad(x.clone().exp_(), x, weights)[0], weights * z.exp().conj())
near(torch.autograd.grad(x.abs().sum(), x)[0], z.sgn())
origin = torch.zeros(1, dtype=torch.cdouble, requires_grad=True)
near(torch.autograd.grad(origin.abs(), origin)[0], [0])

# complex32 is a pair of float16, and promotes as that does.
halves = torch.tensor([1.5, 3.1]).half()
narrow = torch.complex(halves, -halves)
same(torch.view_as_real(narrow), torch.stack([halves, -halves], -1))
same(torch.view_as_real(narrow * narrow), [[0, -4.5], [0, -19.21875]], dtype=torch.half)
same(narrow.abs(), narrow.cfloat().abs().half())
same(halves.float().chalf().real, halves)
assert narrow[0].item() == 1.5 - 1.5j and torch.half.to_complex() is torch.chalf is torch.complex32
assert [(narrow * halves.to(d)).dtype for d in (torch.half, torch.bfloat16, torch.double)] == [
    torch.chalf,
    torch.cfloat,
    torch.cdouble,
]
