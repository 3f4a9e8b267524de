"""The Cauchy distribution."""

import math

import torch
from torch import Tensor
from torch.distributions._location_scale import LocationScale


class Cauchy(LocationScale):
    _mean = math.nan
    _variance = math.inf
    _entropy = math.log(4 * math.pi)

    def _draw(self, empty: Tensor) -> Tensor:
        return empty.cauchy_()

    def _log_density(self, z: Tensor) -> Tensor:
        return -torch.log1p(z**2) - math.log(math.pi)

    def _cdf(self, z: Tensor) -> Tensor:
        return z.atan() / math.pi + 0.5

    def _quantile(self, p: Tensor) -> Tensor:
        return torch.tan(math.pi * (p - 0.5))
