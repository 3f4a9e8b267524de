"""The multinomial distribution."""

from typing import cast

from torch import Tensor
from torch.distributions import constraints
from torch.distributions._odds import times
from torch.distributions.categorical import Categorical
from torch.distributions.distribution import Distribution, Shape


class Multinomial(Distribution):
    """How often each category comes up in a number of draws."""

    support: constraints.Constraint = constraints.independent(constraints.nonnegative, 1)

    def __init__(
        self,
        total_count: int = 1,
        probs: Tensor | None = None,
        logits: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        self.total_count, self._categorical = total_count, Categorical(probs, logits, validate_args)
        super().__init__(self._categorical.batch_shape, self._categorical.param_shape[-1:], validate_args)

    @property
    def probs(self) -> Tensor:
        return cast(Tensor, self._categorical.probs)

    @property
    def logits(self) -> Tensor:
        return cast(Tensor, self._categorical.logits)

    @property
    def mean(self) -> Tensor:
        return self.probs * self.total_count

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.probs)

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        draws = self._categorical.sample((self.total_count, *sample_shape)).movedim(0, -1)
        counts = self.probs.new_zeros(self._extended_shape(sample_shape))
        return counts.scatter_add(-1, draws, counts.new_ones(draws.shape))

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        return (value.sum(-1) + 1).lgamma() + (times(value, self.logits) - (value + 1).lgamma()).sum(-1)
