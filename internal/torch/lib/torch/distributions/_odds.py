"""Distributions that are given either probabilities or their logits."""

import torch
from torch import Tensor
from torch.distributions import constraints
from torch.distributions.distribution import Distribution
from torch.distributions.utils import broadcast_all, lazy_property, logits_to_probs, probs_to_logits


def times(weight: Tensor | float, logarithm: Tensor) -> Tensor:
    """A product in which an impossible outcome counts for nothing if it has no weight."""
    return logarithm.masked_fill(logarithm.isinf() & (weight == 0), 0) * weight


def either(probs: Tensor | float | None, logits: Tensor | float | None) -> tuple[str, Tensor]:
    """The name and the value of the one that is given."""
    if probs is not None and logits is None:
        return "probs", broadcast_all(probs)[0]
    if logits is not None and probs is None:
        return "logits", broadcast_all(logits)[0]
    raise ValueError("Either `probs` or `logits` must be specified, but not both.")


class Trials(Distribution):
    """A distribution about trials that succeed or fail."""

    arg_constraints = {"probs": constraints.unit_interval, "logits": constraints.real}

    def __init__(
        self,
        probs: Tensor | float | None = None,
        logits: Tensor | float | None = None,
        validate_args: bool | None = None,
    ) -> None:
        name, given = either(probs, logits)
        setattr(self, name, given)
        super().__init__(given.shape, validate_args=validate_args)

    @lazy_property
    def probs(self) -> Tensor:
        return logits_to_probs(self.logits, is_binary=True)

    @lazy_property
    def logits(self) -> Tensor:
        return probs_to_logits(self.probs, is_binary=True)

    def _log_chance(self, successes: Tensor | float, failures: Tensor | float) -> Tensor:
        """Of one sequence of outcomes."""
        log_sigmoid = torch.nn.functional.logsigmoid
        return times(successes, log_sigmoid(self.logits)) + times(failures, log_sigmoid(-self.logits))
