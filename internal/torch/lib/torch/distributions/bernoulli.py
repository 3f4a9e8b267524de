"""The Bernoulli distribution."""

import math
from typing import cast

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions._odds import Trials
from torch.distributions.distribution import Shape


class Bernoulli(Trials):
    support = constraints.boolean
    has_enumerate_support = True

    @property
    def mean(self) -> Tensor:
        return cast(Tensor, self.probs)

    @property
    def mode(self) -> Tensor:
        return self.mean.round().where(self.mean != 0.5, math.nan)

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.mean)

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        return torch.bernoulli(self.mean.detach().expand(self._extended_shape(sample_shape)))

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        return self._log_chance(value, 1 - value)

    def entropy(self) -> Tensor:
        return -self._log_chance(self.mean, 1 - self.mean)

    def enumerate_support(self, expand: bool = True) -> Tensor:
        return self._enumerated(torch.arange(2, dtype=self.mean.dtype), expand)
