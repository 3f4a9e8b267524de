"""Distributions of a function of a sample."""

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions.distribution import Distribution, Shape
from torch.distributions.independent import Independent
from torch.distributions.transforms import ComposeTransform, Transform
from torch.distributions.utils import _sum_rightmost


class TransformedDistribution(Distribution):
    def __init__(
        self,
        base_distribution: Distribution,
        transforms: Transform | list[Transform],
        validate_args: bool | None = None,
    ) -> None:
        self.transforms = [transforms] if isinstance(transforms, Transform) else transforms
        whole, base = ComposeTransform(self.transforms), base_distribution
        shape = whole.forward_shape(base._extended_shape())
        if shape != base._extended_shape():
            base = base.expand(shape[: len(shape) - len(base.event_shape)])
        if whole.event_dim > len(base.event_shape):
            base = Independent(base, whole.event_dim - len(base.event_shape))
        self.base_dist, self._whole, self.has_rsample = base, whole, base.has_rsample
        super().__init__(base.batch_shape, base.event_shape, validate_args)

    @property
    def support(self) -> constraints.Constraint:
        return self._whole.codomain if self.transforms else self.base_dist.support

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        with torch.no_grad():
            return self._whole(self.base_dist.sample(sample_shape))

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return self._whole(self.base_dist.rsample(sample_shape))

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        original = self._whole.inv(value)
        stretch = self._whole.log_abs_det_jacobian(original, value)
        return self.base_dist.log_prob(original) - _sum_rightmost(
            stretch, len(self.event_shape) - self._whole.event_dim
        )

    def cdf(self, value: Tensor) -> Tensor:
        return self._oriented(self.base_dist.cdf(self._whole.inv(value)))

    def icdf(self, value: Tensor) -> Tensor:
        return self._whole(self.base_dist.icdf(self._oriented(value)))

    def _oriented(self, p: Tensor) -> Tensor:
        """A falling function exchanges the tails."""
        return torch.where(torch.as_tensor(self._whole.sign) > 0, p, 1 - p)
