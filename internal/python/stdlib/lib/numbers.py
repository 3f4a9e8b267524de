"""Abstract base classes for numbers."""

from abc import ABCMeta


class Number(metaclass=ABCMeta):  # noqa: B024 (only for registration)
    __slots__ = ()


class Complex(Number):
    __slots__ = ()


class Real(Complex):
    __slots__ = ()


class Rational(Real):
    __slots__ = ()


class Integral(Rational):
    __slots__ = ()


Integral.register(int)
Real.register(float)
Complex.register(complex)
