"""The beta distribution."""

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions.dirichlet import Dirichlet
from torch.distributions.distribution import Distribution, Shape
from torch.distributions.utils import broadcast_all


class Beta(Distribution):
    """The first share of a Dirichlet distribution of two."""

    arg_constraints = {"concentration1": constraints.positive, "concentration0": constraints.positive}
    support = constraints.unit_interval
    has_rsample = True

    def __init__(
        self, concentration1: Tensor | float, concentration0: Tensor | float, validate_args: bool | None = None
    ) -> None:
        self.concentration1, self.concentration0 = pair = broadcast_all(concentration1, concentration0)
        self._shares = Dirichlet(torch.stack(pair, -1), validate_args=False)
        super().__init__(self._shares.batch_shape, validate_args=validate_args)

    @property
    def mean(self) -> Tensor:
        return self._shares.mean[..., 0]

    @property
    def mode(self) -> Tensor:
        return self._shares.mode[..., 0]

    @property
    def variance(self) -> Tensor:
        return self._shares.variance[..., 0]

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return self._shares.rsample(sample_shape)[..., 0]

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        return self._shares.log_prob(torch.stack([value, 1 - value], -1))

    def entropy(self) -> Tensor:
        return self._shares.entropy()
