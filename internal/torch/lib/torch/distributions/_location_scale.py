"""Distributions that are a standard one, moved and stretched."""

from torch import Tensor
from torch.distributions import constraints
from torch.distributions.distribution import Distribution, Shape
from torch.distributions.utils import broadcast_all


class LocationScale(Distribution):
    """A subclass describes its standard member, which is symmetric unless it says otherwise."""

    arg_constraints = {"loc": constraints.real, "scale": constraints.positive}
    support = constraints.real
    has_rsample = True

    _mean = 0.0
    _variance: float
    _entropy: float

    def __init__(self, loc: Tensor | float, scale: Tensor | float, validate_args: bool | None = None) -> None:
        self.loc, self.scale = broadcast_all(loc, scale)
        super().__init__(self.loc.shape, validate_args=validate_args)

    @property
    def mean(self) -> Tensor:
        return self.loc + self.scale * self._mean if self._mean else self.loc

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return self.scale**2 * self._variance

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return self.loc + self._draw(self.loc.new_empty(self._extended_shape(sample_shape))) * self.scale

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        return self._log_density((value - self.loc) / self.scale) - self.scale.log()

    def cdf(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        return self._cdf((value - self.loc) / self.scale)

    def icdf(self, value: Tensor) -> Tensor:
        return self.loc + self._quantile(value) * self.scale

    def entropy(self) -> Tensor:
        return self.scale.log() + self._entropy

    def _draw(self, empty: Tensor) -> Tensor:
        raise self._missing("rsample")

    def _log_density(self, z: Tensor) -> Tensor:
        raise self._missing("log_prob")

    def _cdf(self, z: Tensor) -> Tensor:
        raise self._missing("cdf")

    def _quantile(self, p: Tensor) -> Tensor:
        raise self._missing("icdf")
