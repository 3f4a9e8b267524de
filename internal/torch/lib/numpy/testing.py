"""Assertions about arrays."""

from __future__ import annotations

from unittest import TestCase

import numpy as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_case = TestCase()
assert_raises, assert_raises_regex = _case.assertRaises, _case.assertRaisesRegex


def _compare(agree: Callable[[Any, Any], Any], actual: Any, desired: Any, title: str, note: str, strict: bool) -> None:
    actual, desired = np.asarray(actual), np.asarray(desired)
    if actual.shape != desired.shape and (strict or actual.ndim and desired.ndim):
        fault = f"(shapes {actual.shape}, {desired.shape} mismatch)"
    elif strict and actual.dtype != desired.dtype:
        fault = f"(dtypes {actual.dtype}, {desired.dtype} mismatch)"
    else:
        wrong = np.logical_not(agree(actual, desired))
        if not wrong.any():
            return
        fault = f"Mismatched elements: {wrong.sum()} / {wrong.size} ({wrong.mean() * 100:.3g}%)"
        if np.result_type(actual, desired).kind in "iufc":
            fault += f"\nMax absolute difference among violations: {np.abs(actual * 1.0 - desired)[wrong].max()!s}"
    raise AssertionError(f"\n{title}\n{note}\n{fault}\n ACTUAL: {actual!r}\n DESIRED: {desired!r}")


def _same(actual: Any, desired: Any) -> Any:
    return (actual == desired) | ((actual != actual) & (desired != desired))


def assert_(val: object, msg: str = "") -> None:
    if not val:
        raise AssertionError(msg)


def assert_allclose(
    actual: Any,
    desired: Any,
    rtol: float = 1e-7,
    atol: float = 0,
    equal_nan: bool = True,
    err_msg: str = "",
    verbose: bool = True,
    *,
    strict: bool = False,
) -> None:
    title = f"Not equal to tolerance rtol={rtol:g}, atol={atol:g}"
    _compare(lambda x, y: np.isclose(x, y, rtol, atol, equal_nan), actual, desired, title, err_msg, strict)


def assert_array_equal(
    actual: Any, desired: Any, err_msg: str = "", verbose: bool = True, *, strict: bool = False
) -> None:
    _compare(_same, actual, desired, "Arrays are not equal", err_msg, strict)


def assert_array_less(x: Any, y: Any, err_msg: str = "", verbose: bool = True, *, strict: bool = False) -> None:
    _compare(np.less, x, y, "Arrays are not strictly ordered `x < y`", err_msg, strict)


def assert_array_almost_equal(
    actual: Any, desired: Any, decimal: int = 6, err_msg: str = "", verbose: bool = True
) -> None:
    def near(x: Any, y: Any) -> Any:
        return _same(x, y) | (abs(x * 1.0 - y) < 1.5 * 10.0**-decimal)

    _compare(near, actual, desired, f"Arrays are not almost equal to {decimal} decimals", err_msg, False)


def assert_almost_equal(actual: Any, desired: Any, decimal: int = 7, err_msg: str = "", verbose: bool = True) -> None:
    assert_array_almost_equal(actual, desired, decimal, err_msg)


def assert_equal(actual: Any, desired: Any, err_msg: str = "", verbose: bool = True, *, strict: bool = False) -> None:
    if isinstance(desired, dict):
        assert_(isinstance(actual, dict) and actual.keys() == desired.keys(), f"The keys are not equal. {err_msg}")
        actual, desired = [actual[key] for key in desired], list(desired.values())
    if isinstance(actual, (list, tuple)) and isinstance(desired, (list, tuple)):
        assert_(len(actual) == len(desired), f"The lengths are not equal. {err_msg}")
        for first, second in zip(actual, desired):
            assert_equal(first, second, err_msg, strict=strict)
    else:
        assert_array_equal(actual, desired, err_msg, strict=strict)
