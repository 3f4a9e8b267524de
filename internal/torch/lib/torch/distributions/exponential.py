"""The exponential distribution."""

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions.distribution import Shape
from torch.distributions.gamma import Gamma


class Exponential(Gamma):
    arg_constraints = {"rate": constraints.positive}

    def __init__(self, rate: Tensor | float, validate_args: bool | None = None) -> None:
        super().__init__(1.0, rate, validate_args)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return self.rate.new_empty(self._extended_shape(sample_shape)).exponential_() / self.rate

    def icdf(self, value: Tensor) -> Tensor:
        return -torch.log1p(-value) / self.rate
