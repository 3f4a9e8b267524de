"""The sets that parameters and samples must lie in."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor


class Constraint:
    is_discrete = False
    event_dim = 0

    def check(self, value: Tensor) -> Tensor:
        """Tells, for each event, whether it lies in the set."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return type(self).__name__.lstrip("_") + "()"


class _Rule(Constraint):
    def __init__(
        self, name: str, test: Callable[[Tensor], Tensor], event_dim: int = 0, is_discrete: bool = False, **bounds: Any
    ) -> None:
        self._name, self._test, self._bounds = name, test, bounds
        self.event_dim, self.is_discrete = event_dim, is_discrete
        vars(self).update(bounds)

    def check(self, value: Tensor) -> Tensor:
        return self._test(value)

    def __repr__(self) -> str:
        return f"{self._name}({', '.join(f'{name}={bound}' for name, bound in self._bounds.items())})"

    def __deepcopy__(self, memo: object) -> "_Rule":
        return self


class independent(Constraint):
    """Holds for an event of more dimensions where the base holds for all of its parts."""

    def __init__(self, base_constraint: Constraint, reinterpreted_batch_ndims: int) -> None:
        self.base_constraint, self.reinterpreted_batch_ndims = base_constraint, reinterpreted_batch_ndims
        self.is_discrete = base_constraint.is_discrete
        self.event_dim = base_constraint.event_dim + reinterpreted_batch_ndims

    def check(self, value: Tensor) -> Tensor:
        parts, count = self.base_constraint.check(value), self.reinterpreted_batch_ndims
        return parts.flatten(-count).all(-1) if count else parts

    def __repr__(self) -> str:
        return f"IndependentConstraint({self.base_constraint}, {self.reinterpreted_batch_ndims})"


def greater_than(lower_bound: Tensor | float) -> Constraint:
    return _Rule("GreaterThan", lambda x: x > lower_bound, lower_bound=lower_bound)


def greater_than_eq(lower_bound: Tensor | float) -> Constraint:
    return _Rule("GreaterThanEq", lambda x: x >= lower_bound, lower_bound=lower_bound)


def less_than(upper_bound: Tensor | float) -> Constraint:
    return _Rule("LessThan", lambda x: x < upper_bound, upper_bound=upper_bound)


def interval(lower_bound: Tensor | float, upper_bound: Tensor | float) -> Constraint:
    def test(x: Tensor) -> Tensor:
        return (x >= lower_bound) & (x <= upper_bound)

    return _Rule("Interval", test, lower_bound=lower_bound, upper_bound=upper_bound)


def integer_interval(lower_bound: Tensor | float, upper_bound: Tensor | float) -> Constraint:
    def test(x: Tensor) -> Tensor:
        return (x % 1 == 0) & interval(lower_bound, upper_bound).check(x)

    return _Rule("IntegerInterval", test, is_discrete=True, lower_bound=lower_bound, upper_bound=upper_bound)


def _is_lower_cholesky(x: Tensor) -> Tensor:
    return (x == x.tril()).all((-2, -1)) & (x.diagonal(0, -2, -1) > 0).all(-1)


def _is_positive_definite(x: Tensor) -> Tensor:
    return torch.isclose(x, x.mT, atol=1e-6).all((-2, -1)) & (torch.linalg.cholesky_ex(x).info == 0)


real = _Rule("Real", lambda x: ~x.isnan())
real_vector = independent(real, 1)
positive = greater_than(0.0)
nonnegative = greater_than_eq(0.0)
unit_interval = interval(0.0, 1.0)
boolean = _Rule("Boolean", lambda x: (x == 0) | (x == 1), is_discrete=True)
nonnegative_integer = _Rule("IntegerGreaterThan", lambda x: (x % 1 == 0) & (x >= 0), is_discrete=True, lower_bound=0)
simplex = _Rule("Simplex", lambda x: (x >= 0).all(-1) & ((x.sum(-1) - 1).abs() < 1e-6), 1)
one_hot = _Rule("OneHot", lambda x: boolean.check(x).all(-1) & (x.sum(-1) == 1), 1, True)
lower_cholesky = _Rule("LowerCholesky", _is_lower_cholesky, 2)
positive_definite = _Rule("PositiveDefinite", _is_positive_definite, 2)
