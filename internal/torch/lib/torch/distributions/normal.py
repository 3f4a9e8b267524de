"""The normal distribution."""

import math

import torch
from torch import Tensor
from torch.distributions._location_scale import LocationScale


class Normal(LocationScale):
    _variance = 1.0
    _entropy = math.log(2 * math.pi * math.e) / 2

    @property
    def stddev(self) -> Tensor:
        return self.scale

    def _draw(self, empty: Tensor) -> Tensor:
        return empty.normal_()

    def _log_density(self, z: Tensor) -> Tensor:
        return (z**2 + math.log(2 * math.pi)) / -2

    def _cdf(self, z: Tensor) -> Tensor:
        return torch.special.ndtr(z)

    def _quantile(self, p: Tensor) -> Tensor:
        return torch.erfinv(2 * p - 1) * math.sqrt(2)
