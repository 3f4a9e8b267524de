"""The Gumbel distribution."""

import math

import torch
from torch import Tensor
from torch.distributions._location_scale import LocationScale
from torch.distributions.utils import euler_constant


class Gumbel(LocationScale):
    _mean = euler_constant
    _variance = math.pi**2 / 6
    _entropy = 1 + euler_constant

    def _draw(self, empty: Tensor) -> Tensor:
        limits = torch.finfo(empty.dtype)
        return self._quantile(empty.uniform_() * (1 - limits.eps) + limits.tiny)

    def _log_density(self, z: Tensor) -> Tensor:
        return -z - torch.exp(-z)

    def _cdf(self, z: Tensor) -> Tensor:
        return torch.exp(-torch.exp(-z))

    def _quantile(self, p: Tensor) -> Tensor:
        return -torch.log(-p.log())
