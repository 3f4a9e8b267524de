"""The base of every distribution."""

import copy
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.distributions.constraints import Constraint

Shape = Sequence[int]


class Distribution:
    """A batch of distributions. A sample's shape is the one asked for, then batch_shape, then event_shape."""

    has_rsample = False
    has_enumerate_support = False
    _validate_args = True

    def __init__(self, batch_shape: Shape = (), event_shape: Shape = (), validate_args: bool | None = None) -> None:
        self._batch_shape: tuple[int, ...] = torch.Size(batch_shape)
        self._event_shape: tuple[int, ...] = torch.Size(event_shape)
        if validate_args is not None:
            self._validate_args = validate_args
        for name, value in self._parameters().items():
            self._require(f"parameter {name}", value, self.arg_constraints[name])

    @staticmethod
    def set_default_validate_args(value: bool) -> None:
        Distribution._validate_args = value

    @property
    def batch_shape(self) -> tuple[int, ...]:
        return self._batch_shape

    @property
    def event_shape(self) -> tuple[int, ...]:
        return self._event_shape

    @property
    def arg_constraints(self) -> dict[str, Constraint]:
        return {}

    @property
    def support(self) -> Constraint:
        raise self._missing("support")

    @property
    def mean(self) -> Tensor:
        raise self._missing("mean")

    @property
    def mode(self) -> Tensor:
        raise self._missing("mode")

    @property
    def variance(self) -> Tensor:
        raise self._missing("variance")

    @property
    def stddev(self) -> Tensor:
        return self.variance.sqrt()

    def sample(self, sample_shape: Shape = ()) -> Tensor:
        with torch.no_grad():
            return self.rsample(sample_shape)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        """A sample that has gradients by the parameters."""
        raise self._missing("rsample")

    def log_prob(self, value: Tensor) -> Tensor:
        raise self._missing("log_prob")

    def cdf(self, value: Tensor) -> Tensor:
        raise self._missing("cdf")

    def icdf(self, value: Tensor) -> Tensor:
        raise self._missing("icdf")

    def enumerate_support(self, expand: bool = True) -> Tensor:
        raise self._missing("enumerate_support")

    def entropy(self) -> Tensor:
        raise self._missing("entropy")

    def perplexity(self) -> Tensor:
        return self.entropy().exp()

    def expand(self, batch_shape: Shape) -> Any:
        """The same distributions in a larger batch. Every tensor and distribution held starts with the batch."""
        larger, rank = copy.copy(self), len(self._batch_shape)
        for name, part in vars(self).items():
            if isinstance(part, Tensor):
                setattr(larger, name, part.expand((*batch_shape, *part.shape[rank:])))
            elif isinstance(part, Distribution):
                setattr(larger, name, part.expand((*batch_shape, *part.batch_shape[rank:])))
        larger._batch_shape = torch.Size(batch_shape)
        return larger

    def _extended_shape(self, sample_shape: Shape = ()) -> tuple[int, ...]:
        return torch.Size((*sample_shape, *self._batch_shape, *self._event_shape))

    def _enumerated(self, events: Tensor, expand: bool) -> Tensor:
        events = events.reshape(-1, *(1 for _ in self._batch_shape), *self._event_shape)
        return events.expand(-1, *self._extended_shape()) if expand else events

    def _parameters(self) -> dict[str, Tensor]:
        return {name: vars(self)[name] for name in self.arg_constraints if name in vars(self)}

    def _validate_sample(self, value: Tensor) -> None:
        if not self._validate_args:
            return
        if not isinstance(value, Tensor):
            raise ValueError("The value argument to log_prob must be a Tensor")
        if value.shape[value.dim() - len(self._event_shape) :] != self._event_shape:
            raise ValueError(
                f"The right-most size of value must match event_shape: {value.shape} vs {self._event_shape}."
            )
        try:
            support = self.support
        except NotImplementedError:
            return
        self._require("value argument", value, support)

    def _require(self, what: str, value: Tensor, constraint: Constraint) -> None:
        # The check would break a graph, so compiled code goes without, as in PyTorch.
        if self._validate_args and not torch.compiler.is_compiling() and not constraint.check(value).all():
            raise ValueError(
                f"Expected {what} (Tensor of shape {tuple(value.shape)}) of distribution {self} "
                f"to satisfy the constraint {constraint}, but found invalid values:\n{value}"
            )

    def _missing(self, name: str) -> NotImplementedError:
        return NotImplementedError(f"{type(self).__name__} does not implement {name}")

    def __repr__(self) -> str:
        shown = (
            f"{name}: {value if value.numel() == 1 else value.shape}" for name, value in self._parameters().items()
        )
        return f"{type(self).__name__}({', '.join(shown)})"
