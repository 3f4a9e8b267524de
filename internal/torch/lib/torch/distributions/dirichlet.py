"""The Dirichlet distribution."""

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions.distribution import Distribution, Shape


class Dirichlet(Distribution):
    arg_constraints = {"concentration": constraints.independent(constraints.positive, 1)}
    support = constraints.simplex
    has_rsample = True

    def __init__(self, concentration: Tensor, validate_args: bool | None = None) -> None:
        if concentration.dim() < 1:
            raise ValueError("`concentration` parameter must be at least one-dimensional.")
        self.concentration = concentration
        super().__init__(concentration.shape[:-1], concentration.shape[-1:], validate_args)

    @property
    def mean(self) -> Tensor:
        return self.concentration / self.concentration.sum(-1, True)

    @property
    def mode(self) -> Tensor:
        excess = (self.concentration - 1).clamp(min=0)
        first_corner = (torch.arange(excess.shape[-1]) == 0).to(excess.dtype)
        return first_corner.where((self.concentration < 1).all(-1, True), excess / excess.sum(-1, True))

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.mean) / (self.concentration.sum(-1, True) + 1)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return torch._sample_dirichlet(self.concentration.expand(self._extended_shape(sample_shape)))

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        return torch.xlogy(self.concentration - 1, value).sum(-1) - self._log_normalizer()

    def entropy(self) -> Tensor:
        return self._log_normalizer() - ((self.concentration - 1) * self._mean_log()).sum(-1)

    def _log_normalizer(self) -> Tensor:
        return self.concentration.lgamma().sum(-1) - self.concentration.sum(-1).lgamma()

    def _mean_log(self) -> Tensor:
        return self.concentration.digamma() - self.concentration.sum(-1, True).digamma()
