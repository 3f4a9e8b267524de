"""Exact ratios of integers."""

from __future__ import annotations

import math
import numbers
import operator
import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

_LITERAL = re.compile(r"\s*([-+]?)(?=\.?\d)([\d_]*)(?:\s*/\s*([\d_]+)|(?:\.([\d_]*))?(?:[eE]([-+]?\d+))?)\s*")


def _parse(text: str) -> tuple[int, int]:
    if not (found := _LITERAL.fullmatch(text)):
        raise ValueError(f"Invalid literal for Fraction: {text!r}")
    sign, whole, below, decimals, exponent = (part.replace("_", "") for part in found.groups(""))
    scale = int(exponent or 0) - len(decimals)
    return int(sign + whole + decimals) * 10 ** max(scale, 0), int(below or 1) * 10 ** max(-scale, 0)


def _operators(exact: Callable[[int, int, int, int], Any], inexact: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    """Make a method and its reflection, from what it does with a/b and c/d, and with floats."""

    def apply(x: Any, y: Any) -> Any:
        if isinstance(x, (int, Fraction)) and isinstance(y, (int, Fraction)):
            return exact(x.numerator, x.denominator, y.numerator, y.denominator)
        if isinstance(x, (float, complex)):
            return inexact(x, float(y))
        return inexact(float(x), y) if isinstance(y, (float, complex)) else NotImplemented

    return apply, lambda y, x: apply(x, y)


def _power(a: int, b: int, c: int, d: int) -> Any:
    if d != 1:
        return (a / b) ** (c / d)
    return Fraction(a**c, b**c) if c >= 0 else Fraction(b**-c, a**-c)


def _comparison(compare: Callable[[Any, Any], bool]) -> Any:
    def method(self: Fraction, other: Any) -> Any:
        if isinstance(other, complex) and compare is operator.eq and not other.imag:
            other = other.real
        if isinstance(other, float) and not math.isfinite(other):
            return compare(0.0, other)
        if not isinstance(other, (int, float, Fraction)):
            return NotImplemented
        c, d = other.as_integer_ratio()
        return compare(self.numerator * d, c * self.denominator)

    return method


class Fraction:
    __slots__ = ("_ratio",)
    _ratio: tuple[int, int]

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Self:
        if denominator is not None:
            if not isinstance(numerator, (int, Fraction)) or not isinstance(denominator, (int, Fraction)):
                raise TypeError("both arguments should be Rational instances")
            a, b = numerator.numerator * denominator.denominator, numerator.denominator * denominator.numerator
        elif isinstance(numerator, str) or hasattr(numerator, "as_integer_ratio"):
            a, b = _parse(numerator) if isinstance(numerator, str) else numerator.as_integer_ratio()
        else:
            raise TypeError("argument should be a string or a Rational instance")
        if b == 0:
            raise ZeroDivisionError(f"Fraction({a}, 0)")
        self, common = object.__new__(cls), math.gcd(a, b) * (1 if b > 0 else -1)
        self._ratio = a // common, b // common
        return self

    numerator = property(lambda self: self._ratio[0])
    denominator = property(lambda self: self._ratio[1])
    real, imag = property(lambda self: self), 0
    from_float = from_decimal = classmethod(lambda cls, number: cls(number))

    __add__, __radd__ = _operators(lambda a, b, c, d: Fraction(a * d + c * b, b * d), operator.add)
    __sub__, __rsub__ = _operators(lambda a, b, c, d: Fraction(a * d - c * b, b * d), operator.sub)
    __mul__, __rmul__ = _operators(lambda a, b, c, d: Fraction(a * c, b * d), operator.mul)
    __truediv__, __rtruediv__ = _operators(lambda a, b, c, d: Fraction(a * d, b * c), operator.truediv)
    __floordiv__, __rfloordiv__ = _operators(lambda a, b, c, d: a * d // (b * c), operator.floordiv)
    __mod__, __rmod__ = _operators(lambda a, b, c, d: Fraction(a * d % (b * c), b * d), operator.mod)
    __divmod__, __rdivmod__ = _operators(
        lambda a, b, c, d: (a * d // (b * c), Fraction(a * d % (b * c), b * d)), divmod
    )
    __pow__, __rpow__ = _operators(_power, operator.pow)
    __eq__, __lt__, __le__, __gt__, __ge__ = (
        _comparison(compare) for compare in (operator.eq, operator.lt, operator.le, operator.gt, operator.ge)
    )

    def as_integer_ratio(self) -> tuple[int, int]:
        return self._ratio

    def is_integer(self) -> bool:
        return self.denominator == 1

    def limit_denominator(self, max_denominator: int = 1000000) -> Fraction:
        """Return the closest of the last convergent that fits, and the best step towards the next one."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        (a, b), older, newer = self._ratio, (0, 1), (1, 0)
        while b and older[1] + a // b * newer[1] <= max_denominator:
            older, newer = newer, (older[0] + a // b * newer[0], older[1] + a // b * newer[1])
            a, b = b, a % b
        steps = (max_denominator - older[1]) // newer[1]
        candidates = Fraction(*newer), Fraction(older[0] + steps * newer[0], older[1] + steps * newer[1])
        return min(candidates, key=lambda candidate: abs(candidate - self))

    def __neg__(self) -> Fraction:
        return Fraction(-self.numerator, self.denominator)

    def __pos__(self) -> Fraction:
        return self

    def __abs__(self) -> Fraction:
        return -self if self.numerator < 0 else self

    def __bool__(self) -> bool:
        return self.numerator != 0

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __floor__(self) -> int:
        return self.numerator // self.denominator

    def __ceil__(self) -> int:
        return -(-self.numerator // self.denominator)

    def __trunc__(self) -> int:
        return self.__ceil__() if self.numerator < 0 else self.__floor__()

    __int__ = __trunc__

    def __round__(self, ndigits: int | None = None) -> Any:
        if ndigits is not None:
            scale = Fraction(10) ** ndigits
            return round(self * scale) / scale
        whole, rest = divmod(self.numerator, self.denominator)
        return whole + (2 * rest + whole % 2 > self.denominator)

    def __hash__(self) -> int:
        modulus = sys.hash_info.modulus  # equal numbers of all types agree modulo this prime
        if self.denominator % modulus == 0:
            return hash(math.copysign(math.inf, -1 if self.numerator < 0 else 1))
        return hash(self.numerator * pow(self.denominator, -1, modulus))

    def __reduce__(self) -> Any:
        return type(self), self._ratio

    def __format__(self, spec: str) -> str:
        return format(float(self) if spec[-1:] in tuple("eEfFgG%") else str(self), spec)

    def __str__(self) -> str:
        return f"{self.numerator}/{self.denominator}".removesuffix("/1")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.numerator}, {self.denominator})"


numbers.Rational.register(Fraction)
