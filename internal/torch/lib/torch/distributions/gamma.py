"""The gamma distribution."""

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions.distribution import Distribution, Shape
from torch.distributions.utils import broadcast_all


class Gamma(Distribution):
    arg_constraints = {"concentration": constraints.positive, "rate": constraints.positive}
    support = constraints.nonnegative
    has_rsample = True

    def __init__(self, concentration: Tensor | float, rate: Tensor | float, validate_args: bool | None = None) -> None:
        self.concentration, self.rate = broadcast_all(concentration, rate)
        super().__init__(self.rate.shape, validate_args=validate_args)

    @property
    def mean(self) -> Tensor:
        return self.concentration / self.rate

    @property
    def mode(self) -> Tensor:
        return (self.concentration - 1).clamp(min=0) / self.rate

    @property
    def variance(self) -> Tensor:
        return self.mean / self.rate

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        standard = torch._standard_gamma(self.concentration.expand(self._extended_shape(sample_shape)))
        return (standard / self.rate).clamp(min=torch.finfo(standard.dtype).tiny)

    def log_prob(self, value: Tensor) -> Tensor:
        value, shape = torch.as_tensor(value, dtype=self.rate.dtype), self.concentration
        self._validate_sample(value)
        return shape * self.rate.log() + torch.xlogy(shape - 1, value) - self.rate * value - shape.lgamma()

    def cdf(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        return torch.igamma(self.concentration, self.rate * value)

    def entropy(self) -> Tensor:
        shape = self.concentration
        return shape + shape.lgamma() + (1 - shape) * shape.digamma() - self.rate.log()
