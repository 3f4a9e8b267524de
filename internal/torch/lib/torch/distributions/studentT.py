"""Student's t distribution."""

import math

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions._location_scale import LocationScale
from torch.distributions.utils import broadcast_all


class StudentT(LocationScale):
    arg_constraints = {"df": constraints.positive, **LocationScale.arg_constraints}

    def __init__(
        self,
        df: Tensor | float,
        loc: Tensor | float = 0.0,
        scale: Tensor | float = 1.0,
        validate_args: bool | None = None,
    ) -> None:
        self.df, loc, scale = broadcast_all(df, loc, scale)
        super().__init__(loc, scale, validate_args)

    @property
    def mean(self) -> Tensor:
        return self.loc.where(self.df > 1, math.nan)

    @property
    def variance(self) -> Tensor:
        return (self.scale**2 * self.df / (self.df - 2)).where(self.df > 2, math.inf).where(self.df > 1, math.nan)

    def entropy(self) -> Tensor:
        half = self.df / 2
        return self.scale.log() + (half + 0.5) * ((half + 0.5).digamma() - half.digamma()) + self._log_normalizer()

    def _draw(self, empty: Tensor) -> Tensor:
        return empty.normal_() * torch.rsqrt(2 * torch._standard_gamma(self.df.expand_as(empty) / 2) / self.df)

    def _log_density(self, z: Tensor) -> Tensor:
        return (self.df + 1) / -2 * torch.log1p(z**2 / self.df) - self._log_normalizer()

    def _log_normalizer(self) -> Tensor:
        return (self.df * math.pi).log() / 2 + (self.df / 2).lgamma() - ((self.df + 1) / 2).lgamma()
