from __future__ import annotations

from numpy import _native as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class poly1d:
    """A polynomial, by its coefficients from the highest power down."""

    __module__ = "numpy"

    def __init__(self, c_or_r: Any) -> None:
        given = np.atleast_1d(c_or_r)
        self.c = self.coef = self.coeffs = self.coefficients = np.trim_zeros(given, "f") if given.any() else given[-1:]
        self.order = len(self.c) - 1

    def __call__(self, val: Any) -> Any:
        return np.polyval(self.c, val)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.asarray(self.c, dtype, copy=copy)

    def __getitem__(self, power: int) -> Any:
        return self.c[self.order - power] if 0 <= power <= self.order else self.c.dtype.type(0)

    def __iter__(self) -> Any:
        return iter(self.c)

    def __repr__(self) -> str:
        return f"poly1d({repr(self.c)[6:-1]})"

    def __add__(self, other: Any) -> poly1d:
        return poly1d(np.polyadd(self, other))

    def __sub__(self, other: Any) -> poly1d:
        return poly1d(np.polysub(self, other))

    def __mul__(self, other: Any) -> poly1d:
        return poly1d(np.polymul(self, other))

    @property
    def roots(self) -> Any:
        return np.roots(self.c)

    def deriv(self, m: int = 1) -> poly1d:
        return poly1d(np.polyder(self.c, m))
