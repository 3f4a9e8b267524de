"""Functions of complex numbers, for finite arguments."""

import math
from math import e as e
from math import inf as inf
from math import nan as nan
from math import pi as pi
from math import tau as tau

from _unavailable import placeholders

__getattr__ = placeholders(__name__)

infj, nanj = complex(0, inf), complex(0, nan)


def phase(z: complex) -> float:
    return math.atan2(z.imag, z.real)


def polar(z: complex) -> tuple[float, float]:
    return abs(complex(z)), phase(z)


def rect(r: float, phi: float) -> complex:
    return complex(r * math.cos(phi), r * math.sin(phi))


def exp(z: complex) -> complex:
    return rect(math.exp(z.real), z.imag)


def log(z: complex, base: complex | None = None) -> complex:
    natural = complex(math.log(abs(z)), phase(z))
    return natural if base is None else natural / log(base)


def log10(z: complex) -> complex:
    return log(z) / math.log(10)


def sqrt(z: complex) -> complex:
    larger = math.sqrt(abs(z.real) / 2 + abs(z) / 2)
    smaller = abs(z.imag) / (2 * larger) if larger else 0.0
    real, imaginary = (larger, smaller) if z.real >= 0 else (smaller, larger)
    return complex(real, math.copysign(imaginary, z.imag))


def sin(z: complex) -> complex:
    return complex(math.sin(z.real) * math.cosh(z.imag), math.cos(z.real) * math.sinh(z.imag))


def cos(z: complex) -> complex:
    return complex(math.cos(z.real) * math.cosh(z.imag), -math.sin(z.real) * math.sinh(z.imag))


def isnan(z: complex) -> bool:
    return math.isnan(z.real) or math.isnan(z.imag)


def isinf(z: complex) -> bool:
    return math.isinf(z.real) or math.isinf(z.imag)


def isfinite(z: complex) -> bool:
    return not (isnan(z) or isinf(z))


def isclose(a: complex, b: complex, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    return a == b or (isfinite(a) and isfinite(b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol))
