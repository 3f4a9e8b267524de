"""The number of successes before some number of failures."""

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions._odds import Trials, either
from torch.distributions.distribution import Shape
from torch.distributions.gamma import Gamma
from torch.distributions.utils import broadcast_all


class NegativeBinomial(Trials):
    arg_constraints = {"total_count": constraints.nonnegative, **Trials.arg_constraints}
    support = constraints.nonnegative_integer

    def __init__(
        self,
        total_count: Tensor | float,
        probs: Tensor | float | None = None,
        logits: Tensor | float | None = None,
        validate_args: bool | None = None,
    ) -> None:
        name, given = either(probs, logits)
        count, given = broadcast_all(total_count, given)
        self.total_count = count.to(given.dtype)
        super().__init__(given if name == "probs" else None, given if name == "logits" else None, validate_args)

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.logits.exp()

    @property
    def variance(self) -> Tensor:
        return self.mean / (-self.logits).sigmoid()

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        return torch.poisson(Gamma(self.total_count, (-self.logits).exp(), False).sample(sample_shape))

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        trials = self.total_count + value
        orders = trials.lgamma() - (value + 1).lgamma() - self.total_count.lgamma()
        return self._log_chance(value, self.total_count) + orders.masked_fill(trials == 0, 0)
