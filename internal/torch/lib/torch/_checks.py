"""Assertions that stay inside a compiled graph, because capture turns `assert` into a guard or a check."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Message = Callable[[], object] | None


def _assert(condition: object, message: str) -> None:
    assert condition, message


def _assert_async(condition: object, message: str = "Expected Tensor with single nonzero value, but got zero") -> None:
    try:
        assert condition
    except AssertionError:
        raise RuntimeError(message) from None


def _check_with(kind: type[Exception], cond: bool, message: Message) -> None:
    if not isinstance(cond, bool):
        raise TypeError(f"cond must be a bool, but got {type(cond)}")
    try:
        assert cond
    except AssertionError:
        raise kind("Expected cond to be True, but got False." if message is None else str(message())) from None


def _check(cond: bool, message: Message = None) -> None:
    _check_with(RuntimeError, cond, message)


def _check_index(cond: bool, message: Message = None) -> None:
    _check_with(IndexError, cond, message)


def _check_value(cond: bool, message: Message = None) -> None:
    _check_with(ValueError, cond, message)


def _check_type(cond: bool, message: Message = None) -> None:
    _check_with(TypeError, cond, message)


def _check_is_size(i: int, message: Message = None, *, max: int | None = None) -> None:
    _check(i >= 0, message)
    if max is not None:
        _check(i <= max, message)
