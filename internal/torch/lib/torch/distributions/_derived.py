"""Distributions that are a function of a simpler one's sample."""

import math

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions.cauchy import Cauchy
from torch.distributions.distribution import Distribution, Shape
from torch.distributions.exponential import Exponential
from torch.distributions.gamma import Gamma
from torch.distributions.normal import Normal
from torch.distributions.transformed_distribution import TransformedDistribution
from torch.distributions.transforms import AffineTransform, ExpTransform, PowerTransform
from torch.distributions.uniform import Uniform
from torch.distributions.utils import broadcast_all

type _Value = Tensor | float


class _Folded(Distribution):
    """The magnitude of a sample that is symmetric about zero."""

    arg_constraints = {"scale": constraints.positive}
    support = constraints.nonnegative
    has_rsample = True
    _family: type[Normal] | type[Cauchy]

    def __init__(self, scale: _Value, validate_args: bool | None = None) -> None:
        self.base_dist = self._family(0, scale, False)
        self.scale = self.base_dist.scale
        super().__init__(self.scale.shape, validate_args=validate_args)

    @property
    def mode(self) -> Tensor:
        return torch.zeros_like(self.scale)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return self.base_dist.rsample(sample_shape).abs()

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        return self.base_dist.sample(sample_shape).abs()

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        return torch.where(value >= 0, self.base_dist.log_prob(value) + math.log(2), -math.inf)

    def cdf(self, value: Tensor) -> Tensor:
        return self.base_dist.cdf(value) * 2 - 1

    def icdf(self, value: Tensor) -> Tensor:
        return self.base_dist.icdf((value + 1) / 2)

    def entropy(self) -> Tensor:
        return self.base_dist.entropy() - math.log(2)


class HalfNormal(_Folded):
    _family = Normal

    @property
    def mean(self) -> Tensor:
        return self.scale * math.sqrt(2 / math.pi)

    @property
    def variance(self) -> Tensor:
        return self.scale**2 - self.mean**2


class HalfCauchy(_Folded):
    _family = Cauchy

    @property
    def mean(self) -> Tensor:
        return torch.full_like(self.scale, math.inf)

    @property
    def variance(self) -> Tensor:
        return self.mean


class _WithMoments(TransformedDistribution):
    def _moment(self, power: int) -> Tensor:
        raise NotImplementedError

    @property
    def mean(self) -> Tensor:
        return self._moment(1)

    @property
    def variance(self) -> Tensor:
        second = self._moment(2)
        return torch.where(second.isinf(), second, second - self.mean**2)


class Pareto(_WithMoments):
    arg_constraints = {"alpha": constraints.positive, "scale": constraints.positive}

    def __init__(self, scale: _Value, alpha: _Value, validate_args: bool | None = None) -> None:
        self.scale, self.alpha = broadcast_all(scale, alpha)
        steps = [ExpTransform(), AffineTransform(0, self.scale)]
        super().__init__(Exponential(self.alpha, validate_args), steps, validate_args)

    @property
    def support(self) -> constraints.Constraint:
        return constraints.greater_than_eq(self.scale)

    def _moment(self, power: int) -> Tensor:
        return self.alpha * self.scale**power / (self.alpha - power).clamp(min=0)

    def entropy(self) -> Tensor:
        return (self.scale / self.alpha).log() + 1 / self.alpha + 1


class Weibull(_WithMoments):
    arg_constraints = {"scale": constraints.positive, "concentration": constraints.positive}
    support = constraints.positive

    def __init__(self, scale: _Value, concentration: _Value, validate_args: bool | None = None) -> None:
        self.scale, self.concentration = broadcast_all(scale, concentration)
        steps = [PowerTransform(1 / self.concentration), AffineTransform(0, self.scale)]
        super().__init__(Exponential(torch.ones_like(self.scale), validate_args), steps, validate_args)

    def _moment(self, power: int) -> Tensor:
        return self.scale**power * (self.concentration.reciprocal() * power + 1).lgamma().exp()

    def entropy(self) -> Tensor:
        euler = 0.5772156649015329
        return euler * (1 - 1 / self.concentration) + (self.scale / self.concentration).log() + 1


class Kumaraswamy(_WithMoments):
    arg_constraints = {"concentration1": constraints.positive, "concentration0": constraints.positive}
    support = constraints.unit_interval

    def __init__(self, concentration1: _Value, concentration0: _Value, validate_args: bool | None = None) -> None:
        self.concentration1, self.concentration0 = a, b = broadcast_all(concentration1, concentration0)
        steps = [PowerTransform(1 / b), AffineTransform(1.0, -1.0), PowerTransform(1 / a)]
        super().__init__(Uniform(torch.zeros_like(a), torch.ones_like(a), validate_args), steps, validate_args)

    def _moment(self, power: int) -> Tensor:
        a, b = self.concentration1.reciprocal() * power + 1, self.concentration0
        return b * (a.lgamma() + b.lgamma() - (a + b).lgamma()).exp()


class InverseGamma(_WithMoments):
    arg_constraints = {"concentration": constraints.positive, "rate": constraints.positive}
    support = constraints.positive

    def __init__(self, concentration: _Value, rate: _Value, validate_args: bool | None = None) -> None:
        gamma = Gamma(concentration, rate, validate_args)
        self.concentration, self.rate = gamma.concentration, gamma.rate
        super().__init__(gamma, PowerTransform(-self.rate.new_ones(())), validate_args)

    def _moment(self, power: int) -> Tensor:
        shape = self.concentration
        finite = self.rate**power * ((shape - power).lgamma() - shape.lgamma()).exp()
        return torch.where(shape > power, finite, math.inf)

    def entropy(self) -> Tensor:
        shape = self.concentration
        return shape + self.rate.log() + shape.lgamma() - (1 + shape) * shape.digamma()
