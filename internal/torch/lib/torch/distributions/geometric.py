"""The geometric distribution."""

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions._odds import Trials
from torch.distributions.distribution import Shape


class Geometric(Trials):
    """The number of failures before the first success."""

    support = constraints.nonnegative_integer

    @property
    def mean(self) -> Tensor:
        return torch.reciprocal(self.probs) - 1

    @property
    def mode(self) -> Tensor:
        return torch.zeros_like(self.probs)

    @property
    def variance(self) -> Tensor:
        return self.mean / self.probs

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        probs = self.probs.detach()
        draws = probs.new_empty(self._extended_shape(sample_shape)).uniform_(torch.finfo(probs.dtype).tiny, 1)
        return torch.floor(draws.log() / torch.log1p(-probs))

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        return self._log_chance(1, value)

    def entropy(self) -> Tensor:
        return -self._log_chance(1, self.mean)
