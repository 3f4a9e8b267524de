"""Decimal numbers: exact arithmetic, rounded to the context's precision. No roots, logarithms or traps."""

from __future__ import annotations

import math
import numbers
import operator
import re
from contextlib import contextmanager
from fractions import Fraction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

ROUND_DOWN, ROUND_UP, ROUND_FLOOR, ROUND_CEILING = "ROUND_DOWN", "ROUND_UP", "ROUND_FLOOR", "ROUND_CEILING"
ROUND_HALF_DOWN, ROUND_HALF_UP, ROUND_HALF_EVEN = "ROUND_HALF_DOWN", "ROUND_HALF_UP", "ROUND_HALF_EVEN"

_HALF = Fraction(1, 2)
_ROUNDINGS: dict[str, Callable[[Any], int]] = {
    ROUND_DOWN: math.trunc,
    ROUND_FLOOR: math.floor,
    ROUND_CEILING: math.ceil,
    ROUND_HALF_EVEN: round,
    ROUND_UP: lambda x: math.ceil(x) if x > 0 else math.floor(x),
    ROUND_HALF_UP: lambda x: math.floor(x + _HALF) if x > 0 else math.ceil(x - _HALF),
    ROUND_HALF_DOWN: lambda x: math.ceil(x - _HALF) if x > 0 else math.floor(x + _HALF),
}


class DecimalException(ArithmeticError):
    pass


class InvalidOperation(DecimalException):
    pass


class Context:
    def __init__(self, prec: int = 28, rounding: str = ROUND_HALF_EVEN) -> None:
        self.prec, self.rounding = prec, rounding


_contexts = [Context()]


def getcontext() -> Context:
    return _contexts[-1]


@contextmanager
def localcontext(ctx: Context | None = None, **changes: Any) -> Iterator[Context]:
    _contexts.append(Context(**vars(ctx or getcontext()) | changes))
    try:
        yield _contexts[-1]
    finally:
        _contexts.pop()


def _unit(exponent: int) -> Any:
    return Fraction(10) ** exponent


def _exact(number: Any) -> Fraction:
    return Fraction(*number.as_integer_ratio())


def _at(value: Any, exponent: int, rounding: str | None = None) -> Decimal:
    return Decimal(f"{_ROUNDINGS[rounding or getcontext().rounding](value / _unit(exponent))}e{exponent}")


def _fit(value: Any, ideal: int) -> Decimal:
    """Round a result to the precision. An exact one gets the exponent nearest to the ideal."""
    if not value:
        return _at(value, ideal)
    leading = len(str(abs(value.numerator))) - len(str(value.denominator))
    exponent = leading - (abs(value) < _unit(leading)) - getcontext().prec + 1
    while exponent < ideal and (value / _unit(exponent + 1)).denominator == 1:
        exponent += 1
    rounded = _at(value, exponent)
    return _at(value, exponent + 1) if abs(rounded._digits) == 10 ** getcontext().prec else rounded


def _operators(exact: Callable[[Any, Any], Any], ideal: Callable[[Decimal, Decimal], int]) -> tuple[Any, Any]:
    def apply(x: Any, y: Any) -> Any:
        if not isinstance(x, (int, Decimal)) or not isinstance(y, (int, Decimal)):
            return NotImplemented
        return _fit(Fraction(exact(_exact(x), _exact(y))), ideal(Decimal(x), Decimal(y)))

    return apply, lambda y, x: apply(x, y)


def _finer(x: Decimal, y: Decimal) -> int:
    return min(x._exponent, y._exponent)


def _whole_power(x: Any, y: Any) -> Any:
    if y.denominator != 1:
        raise NotImplementedError("a Decimal can only be raised to a whole power")
    return x**y


def _comparison(name: str) -> Any:
    return lambda x, y: getattr(_exact(x), name)(_exact(y) if isinstance(y, Decimal) else y)


def _as_fraction(name: str) -> Any:
    return lambda self: getattr(self._digits * _unit(self._exponent), name)()


class Decimal:
    __slots__ = ("_digits", "_exponent")

    def __init__(self, value: Any = "0") -> None:
        if isinstance(value, float) and math.isfinite(value):
            top, bottom = value.as_integer_ratio()
            value = f"{top * 5 ** (bottom.bit_length() - 1)}e{1 - bottom.bit_length()}"
        text = str(int(value) if isinstance(value, int) else value).strip().replace("_", "")
        if re.match("(?i)[-+]?(inf|s?nan)", text):
            raise NotImplementedError(f"a Decimal cannot be {text} here")
        if not (found := re.fullmatch(r"([-+]?(?=\.?\d)\d*)\.?(\d*)(?:[eE]([-+]?\d+))?", text)):
            raise InvalidOperation(f"invalid literal for Decimal: {value!r}")
        self._digits, self._exponent = int(found[1] + found[2]), int(found[3] or 0) - len(found[2])

    from_float = classmethod(lambda cls, number: cls(number))
    __add__, __radd__ = _operators(operator.add, _finer)
    __sub__, __rsub__ = _operators(operator.sub, _finer)
    __mul__, __rmul__ = _operators(operator.mul, lambda x, y: x._exponent + y._exponent)
    __truediv__, __rtruediv__ = _operators(operator.truediv, lambda x, y: x._exponent - y._exponent)
    __floordiv__, __rfloordiv__ = _operators(lambda x, y: math.trunc(x / y), lambda x, y: 0)
    __mod__, __rmod__ = _operators(lambda x, y: x - y * math.trunc(x / y), _finer)
    __pow__, __rpow__ = _operators(_whole_power, lambda x, y: x._exponent * int(y))
    __eq__, __lt__, __le__, __gt__, __ge__ = map(_comparison, ("__eq__", "__lt__", "__le__", "__gt__", "__ge__"))
    __hash__, __bool__, __float__, __int__ = map(_as_fraction, ("__hash__", "__bool__", "__float__", "__int__"))
    __floor__, __ceil__, __trunc__ = map(_as_fraction, ("__floor__", "__ceil__", "__trunc__"))
    as_integer_ratio = _as_fraction("as_integer_ratio")

    def __pos__(self) -> Decimal:
        return self * 1

    def __neg__(self) -> Decimal:
        return self * -1

    def __abs__(self) -> Decimal:
        return -self if self._digits < 0 else +self

    def __round__(self, ndigits: int | None = None) -> Any:
        return round(_exact(self)) if ndigits is None else self.quantize(Decimal(f"1e{-ndigits}"))

    def quantize(self, exp: Any, rounding: str | None = None) -> Decimal:
        return _at(_exact(self), Decimal(exp)._exponent, rounding)

    def to_integral_value(self, rounding: str | None = None) -> Decimal:
        return self.quantize(1, rounding)

    def _positional(self) -> str:
        places = max(-self._exponent, 0)
        digits = (str(abs(self._digits)) + "0" * self._exponent).rjust(places + 1, "0")
        return "-" * (self._digits < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)

    def __str__(self) -> str:
        digits = str(abs(self._digits))
        leading = len(digits) + self._exponent - 1
        if self._exponent <= 0 and leading >= -6:
            return self._positional()
        return "-" * (self._digits < 0) + f"{digits[0]}.{digits[1:]}".rstrip(".") + f"E{leading:+}"

    def __format__(self, spec: str) -> str:
        if not (found := re.fullmatch(r"((?:.?[<^>])?)([1-9]\d*)?(?:(?:\.(\d+))?(f))?", spec)):
            return format(float(self), spec)
        text = (round(self, int(found[3])) if found[3] else self)._positional() if found[4] else str(self)
        return format(text, (found[1] or ">") + (found[2] or ""))

    def __repr__(self) -> str:
        return f"Decimal('{self}')"

    def __reduce__(self) -> Any:
        return type(self), (str(self),)


numbers.Number.register(Decimal)
