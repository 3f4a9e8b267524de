"""Special functions meet their identities, on both sides of each change of method."""

import math

import torch
from checks import raises, same
from torch import special

torch.set_default_dtype(torch.float64)
t, inf, nan = torch.tensor, math.inf, math.nan
x = t([1e-3, 0.5, 1, 3.7, 9.9, 10.1, 11.5, 24.9, 25.1, 300])


def near(actual, expected):
    same(actual, expected, tolerance=1e-9)


near((x + 1).lgamma(), x.lgamma() + x.log())
near((x + 1).digamma(), x.digamma() + 1 / x)
near(t([1, -0.5, 0, -2]).digamma(), [-0.5772156649015329, 0.03648997397857652, -inf, nan])
near(special.zeta(t([2.0, 4, 1, 0.5]), 1), [math.pi**2 / 6, math.pi**4 / 90, inf, nan])
near(special.zeta(2, t(-20.5)), sum((k - 20.5) ** -2 for k in range(21)) + math.pi**2 / 2)
near(x.polygamma(2), -2 * special.zeta(3, x))
near((x + 1).mvlgamma(2), (x + 1).lgamma() + (x + 0.5).lgamma() + math.log(math.pi) / 2)
near(torch.igammac(t(1.0), x), (-x).exp())
near(torch.igamma(t([0.0, 1, -1, 2]), t([1.0, 0, 1, inf])), [1, 0, nan, 1])

near(special.erfcx(x[:7]), x[:7].square().exp() * x[:7].erfc())
near(special.ndtri(special.log_ndtr(-x[:9]).exp()), -x[:9])
near(special.entr(t([-1, 0, 0.5])), [-inf, 0, math.log(2) / 2])

k0, k1 = special.scaled_modified_bessel_k0(x), special.scaled_modified_bessel_k1(x)
near(special.i0e(x) * k1 + special.i1e(x) * k0, 1 / x)
near(special.i1(-x), -special.i1e(x) * x.exp())
near(special.airy_ai(t(0.0)), 3 ** (-2 / 3) / math.gamma(2 / 3))

near(special.chebyshev_polynomial_t(x.cos(), 5), (5 * x).cos())
near(special.shifted_chebyshev_polynomial_u(x, 2), 4 * (2 * x - 1) ** 2 - 1)
near(special.hermite_polynomial_he(x, 3), x**3 - 3 * x)
near(special.laguerre_polynomial_l(x, 2), (x**2 - 4 * x + 2) / 2)
near(special.legendre_polynomial_p(0.5, t([-1, 0, 2])), [0, 1, -0.125])

assert t([2]).lgamma().dtype == torch.float64 and t([2.0]).half().i0().dtype == torch.half
with raises(RuntimeError, "negative"):
    x.polygamma(-1)
