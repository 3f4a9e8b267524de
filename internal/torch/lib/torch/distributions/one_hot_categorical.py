"""Categorical distributions whose samples are vectors with one 1."""

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions.distribution import Shape
from torch.distributions.multinomial import Multinomial


class OneHotCategorical(Multinomial):
    support = constraints.one_hot
    has_enumerate_support = True

    def __init__(
        self, probs: Tensor | None = None, logits: Tensor | None = None, validate_args: bool | None = None
    ) -> None:
        super().__init__(1, probs, logits, validate_args)

    @property
    def mode(self) -> Tensor:
        return torch.eye(self._event_shape[0], dtype=self.probs.dtype)[self._categorical.mode]

    def log_prob(self, value: Tensor) -> Tensor:
        self._validate_sample(value)
        return self._categorical.log_prob(value.argmax(-1))

    def entropy(self) -> Tensor:
        return self._categorical.entropy()

    def enumerate_support(self, expand: bool = True) -> Tensor:
        return self._enumerated(torch.eye(self._event_shape[0], dtype=self.probs.dtype), expand)


class OneHotCategoricalStraightThrough(OneHotCategorical):
    """Its samples have the gradient of its probabilities."""

    has_rsample = True

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return self.sample(sample_shape) + (self.probs - self.probs.detach())
