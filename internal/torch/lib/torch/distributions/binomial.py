"""The binomial distribution."""

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions._odds import Trials, either
from torch.distributions.distribution import Shape
from torch.distributions.utils import broadcast_all


class Binomial(Trials):
    arg_constraints = {"total_count": constraints.nonnegative_integer, **Trials.arg_constraints}

    def __init__(
        self,
        total_count: Tensor | int = 1,
        probs: Tensor | float | None = None,
        logits: Tensor | float | None = None,
        validate_args: bool | None = None,
    ) -> None:
        name, given = either(probs, logits)
        given, count = broadcast_all(given, total_count)
        self.total_count = count.to(given.dtype)
        super().__init__(**{name: given}, validate_args=validate_args)

    @property
    def support(self) -> constraints.Constraint:
        return constraints.integer_interval(0, self.total_count)

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.probs

    @property
    def mode(self) -> Tensor:
        return (self.mean + self.probs).floor().minimum(self.total_count)

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.probs)

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        shape = self._extended_shape(sample_shape)
        return torch.binomial(self.total_count.detach().expand(shape), self.probs.detach().expand(shape))

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        failures = self.total_count - value
        orders = (self.total_count + 1).lgamma() - (value + 1).lgamma() - (failures + 1).lgamma()
        return orders + self._log_chance(value, failures)
