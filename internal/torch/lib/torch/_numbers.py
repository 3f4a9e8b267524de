"""Python's own operations on numbers. PyTorch needs these names for its symbols, which here pass for plain numbers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

_T = TypeVar("_T")


def sym_int(a: float) -> int:
    return a if type(a) is int else int(a)


def sym_float(a: float) -> float:
    return float(a)


def sym_not(a: object) -> bool:
    return not a


def sym_ite(b: bool, t: _T, f: _T) -> _T:
    return t if b else f


def sym_sum(args: Iterable[int]) -> int:
    return sum(args)


def _promoted(result: float, a: float, b: float) -> float:
    return float(result) if isinstance(a, float) or isinstance(b, float) else result


def sym_max(a: float, b: float) -> float:
    return _promoted(max(a, b), a, b)


def sym_min(a: float, b: float) -> float:
    return _promoted(min(a, b), a, b)
