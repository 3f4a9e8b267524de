"""Assertions for tests of numerical code."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

# The relative and absolute tolerance of each dtype. The others must be equal.
_TOLERANCES = {
    torch.float16: (1e-3, 1e-5),
    torch.bfloat16: (1.6e-2, 1e-5),
    torch.float32: (1.3e-6, 1e-5),
    torch.float64: (1e-7, 1e-7),
    torch.complex64: (1.3e-6, 1e-5),
    torch.complex128: (1e-7, 1e-7),
}
_NUMBERS = (bool, int, float, complex)


def assert_close(
    actual: Any,
    expected: Any,
    *,
    allow_subclasses: bool = True,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = False,
    check_device: bool = True,
    check_dtype: bool = True,
    check_layout: bool = True,
    check_stride: bool = False,
    msg: str | Callable[[str], str] | None = None,
) -> None:
    """Requires |actual - expected| <= atol + rtol * |expected| of tensors, numbers, or containers of them."""
    if (rtol is None) != (atol is None):
        raise ValueError("Both 'rtol' and 'atol' must be either specified or omitted.")
    tolerance = None if rtol is None or atol is None else (rtol, atol)
    aspects = ["shape"] + ["stride()"] * check_stride + ["dtype"] * check_dtype
    for path, left, right in _pairs(actual, expected, "", allow_subclasses):
        if problem := _unlike(left, right, aspects) or _apart(left, right, tolerance, equal_nan):
            problem += _where(path)
            raise AssertionError(msg(problem) if callable(msg) else msg or problem)


def assert_allclose(
    actual: Any,
    expected: Any,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = True,
    msg: str = "",
) -> None:
    """The older form, which is looser and takes anything that can be made a tensor."""
    actual = torch.as_tensor(actual)
    if rtol is None and atol is None:
        rtol, atol = _OLD_TOLERANCES.get(actual.dtype, (0.0, 0.0))
    expected = torch.as_tensor(expected, dtype=actual.dtype)
    assert_close(actual, expected, rtol=rtol, atol=atol, equal_nan=equal_nan, msg=msg or None)


_OLD_TOLERANCES = {torch.float16: (1e-3, 1e-3), torch.float32: (1e-4, 1e-5), torch.float64: (1e-5, 1e-8)}


def _where(path: str) -> str:
    return f"\n\nThe failure occurred for item {path}" if path else ""


def _pairs(actual: Any, expected: Any, path: str, subclasses: bool) -> Iterator[tuple[str, Tensor, Tensor]]:
    def both(kind: Any) -> bool:
        return isinstance(actual, kind) and isinstance(expected, kind)

    if both(Mapping):
        if actual.keys() != expected.keys():
            raise AssertionError(f"The keys of the mappings do not match: {[*actual]} != {[*expected]}{_where(path)}")
        for key in expected:
            yield from _pairs(actual[key], expected[key], f"{path}[{key!r}]", subclasses)
    elif both(Sequence) and not isinstance(actual, str):
        if len(actual) != len(expected):
            lengths = f"{len(actual)} != {len(expected)}"
            raise AssertionError(f"The length of the sequences mismatch: {lengths}{_where(path)}")
        for index, (left, right) in enumerate(zip(actual, expected)):
            yield from _pairs(left, right, f"{path}[{index}]", subclasses)
    elif both(_NUMBERS):
        yield path, _from_number(actual), _from_number(expected)
    elif both(Tensor) and (subclasses or type(actual) is type(expected)):
        yield path, actual.detach(), expected.detach()
    elif actual is not None or expected is not None:
        raise TypeError(f"No comparison pair was able to handle inputs of type {type(actual)} and {type(expected)}.")


def _from_number(number: complex) -> Tensor:
    return torch.tensor(number, dtype=next(kind for kind in _NUMBERS if isinstance(number, kind)))


def _unlike(actual: Tensor, expected: Tensor, aspects: list[str]) -> str:
    for aspect in aspects:
        left, right = (x.stride() if aspect == "stride()" else getattr(x, aspect) for x in (actual, expected))
        if left != right:
            return f"The values for attribute '{aspect}' do not match: {left} != {right}."
    return ""


def _apart(actual: Tensor, expected: Tensor, tolerance: tuple[float, float] | None, equal_nan: bool) -> str:
    defaults = [_TOLERANCES.get(x.dtype, (0.0, 0.0)) for x in (actual, expected)]
    rtol, atol = tolerance or (max(pair[0] for pair in defaults), max(pair[1] for pair in defaults))
    dtype = torch.promote_types(actual.dtype, expected.dtype)
    actual, expected = actual.to(dtype), expected.to(dtype)
    close = torch.isclose(actual, expected, rtol=rtol, atol=atol, equal_nan=equal_nan)
    if close.all():
        return ""

    if not dtype.is_floating_point and not dtype.is_complex:
        actual, expected = actual.long(), expected.long()
    absolute = (actual - expected).abs().masked_fill(close, 0)
    relative = (absolute / expected.abs()).masked_fill(close, 0)
    exact = rtol == atol == 0
    verdict = "equal" if exact else "close"
    if actual.ndim == 0:
        lines = [f"Scalars are not {verdict}!\n", f"Expected {expected.item()} but got {actual.item()}."]
    else:
        wrong, total = int((~close).sum()), close.numel()
        lines = [f"Tensor-likes are not {verdict}!\n", f"Mismatched elements: {wrong} / {total} ({wrong / total:.1%})"]
    for kind, differences, allowed in ("absolute", absolute, atol), ("relative", relative, rtol):
        lines.append(_greatest(kind, differences) + ("" if exact else f" (up to {allowed} allowed)"))
    return "\n".join(lines)


def _greatest(kind: str, differences: Tensor) -> str:
    if differences.ndim == 0:
        return f"{kind.capitalize()} difference: {differences.item()}"
    value, position = (result.item() for result in differences.flatten().max(0))
    index: list[int] = []
    for size in reversed(differences.shape):
        position, inner = divmod(position, size)
        index.insert(0, inner)
    return f"Greatest {kind} difference: {value} at index {tuple(index)}"
