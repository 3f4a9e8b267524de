"""Each distribution's samples agree with its moments, its entropy, its divergences and its gradients."""

import torch
from checks import raises, same
from torch import distributions as d

torch.set_default_dtype(torch.float64)
torch.manual_seed(0)
t, COUNT = torch.tensor, 4000
FIRST, SECOND = t([0.6, 2.5, 30]), t([1.5, 2, 20])


def averages(draws, expected, label):
    error = (draws.mean(0) - expected).abs()
    assert (error <= 5 * draws.std(0) / COUNT**0.5 + 1e-9).all(), f"{label}: {draws.mean(0)}, not {expected}"


WITH_DIVERGENCE = [
    lambda a: d.Normal(a, a + 1),
    lambda a: d.Laplace(a, a + 1),
    lambda a: d.LogNormal(a / 30, 0.3),
    lambda a: d.Gamma(a, a + 1),
    lambda a: d.Beta(a, a + 1),
    lambda a: d.Uniform(0, 1 + a[0]),
    lambda a: d.Bernoulli(logits=a / 30),
    lambda a: d.Independent(d.Normal(a, 2), 1),
    lambda a: d.MultivariateNormal(a, a.diag() + 0.5),
    d.Exponential, d.Dirichlet, d.OneHotCategorical, d.Poisson,
]  # fmt: skip
OTHERS = [
    lambda a: d.Gumbel(a, 2),
    lambda a: d.StudentT(a + 8, 1, 2),
    lambda a: d.Binomial(100, a / 40),
    lambda a: d.Geometric(a / 40),
    lambda a: d.Multinomial(3, a),
    lambda a: d.MixtureSameFamily(d.Categorical(a), d.Normal(a, 1)),
    d.Chi2,
]

for make in WITH_DIVERGENCE + OTHERS:
    p = make(FIRST)
    draws = p.sample((COUNT,))
    averages(draws, p.mean, p)
    averages((draws - p.mean) ** 2, p.variance, p)
    assert p.expand((2, *p.batch_shape)).sample().shape == (2, *draws.shape[1:])
    if not isinstance(p, (d.Poisson, d.Binomial, d.MixtureSameFamily)) and type(p) is not d.Multinomial:
        averages(-p.log_prob(draws), p.entropy(), p)
    if make in WITH_DIVERGENCE:
        averages(p.log_prob(draws) - make(SECOND).log_prob(draws), d.kl_divergence(p, make(SECOND)), p)

for make in [lambda a: d.Gamma(a, 2), lambda a: d.Beta(a, 2), lambda a: d.Normal(a, a)]:
    a = FIRST.repeat(COUNT, 1).requires_grad_()
    slopes = [torch.autograd.grad(value.sum(), a)[0] for value in (make(a).rsample(), make(a).mean)]
    averages(slopes[0], slopes[1][0], make(FIRST))

squashed = d.TransformedDistribution(d.Normal(0.2, 0.5), [d.TanhTransform(), d.AffineTransform(1, -2)])
for p in [squashed, d.Cauchy(1, 2), d.Laplace(1, 2), d.Gumbel(1, 2), d.Exponential(2)]:
    x = p.icdf(t([0.1, 0.6])).requires_grad_()
    same(p.cdf(x), [0.1, 0.6], tolerance=1e-9)
    same(torch.autograd.grad(p.cdf(x).sum(), x)[0], p.log_prob(x).exp(), tolerance=1e-9)

masked = d.Categorical(logits=t([0, -torch.inf, 0]))
same(masked.log_prob(masked.enumerate_support()).exp(), [0.5, 0, 0.5], tolerance=1e-9)
same(masked.perplexity(), 2, tolerance=1e-9)
same(d.kl_divergence(d.Categorical(FIRST), masked), torch.inf)

# These are PyTorch's own draws.
torch.manual_seed(1)
draws = [d.Poisson(FIRST).sample(), d.Binomial(100, FIRST / 40).sample(), d.Gamma(FIRST, 0.01).sample().floor()]
same(torch.stack(draws), [[0, 1, 24], [0, 8, 81], [13, 199, 3925]])

with raises(ValueError, "parameter scale"):
    d.Normal(0, -1)
with raises(ValueError, "value argument"):
    masked.log_prob(t(3))
with raises(ValueError, "not both"):
    d.Bernoulli()
with raises(NotImplementedError, "No KL"):
    d.kl_divergence(masked, d.Normal(0, 1))
