"""The Laplace distribution."""

import math

import torch
from torch import Tensor
from torch.distributions._location_scale import LocationScale


class Laplace(LocationScale):
    _variance = 2.0
    _entropy = 1 + math.log(2)

    def _draw(self, empty: Tensor) -> Tensor:
        return _from_signed(empty.uniform_(torch.finfo(empty.dtype).eps - 1, 1))

    def _log_density(self, z: Tensor) -> Tensor:
        return -z.abs() - math.log(2)

    def _cdf(self, z: Tensor) -> Tensor:
        return (1 - z.sign() * torch.expm1(-z.abs())) / 2

    def _quantile(self, p: Tensor) -> Tensor:
        return _from_signed(p * 2 - 1)


def _from_signed(u: Tensor) -> Tensor:
    return -u.sign() * torch.log1p(-u.abs())
