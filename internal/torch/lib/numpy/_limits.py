"""The ranges of numeric dtypes."""

from __future__ import annotations

from numpy import _native as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _dtype_of(value: Any) -> Any:
    return np.result_type(value) if isinstance(value, (int, float, np.generic)) else np.dtype(value)


class iinfo:
    def __init__(self, int_type: Any) -> None:
        self.dtype = _dtype_of(int_type)
        self.kind, self.bits = self.dtype.kind, 8 * self.dtype.itemsize
        if self.kind not in "iu":
            raise ValueError(f"Invalid integer data type {self.kind!r}.")
        self.min = -(1 << self.bits - 1) if self.kind == "i" else 0
        self.max = self.min + (1 << self.bits) - 1

    def __repr__(self) -> str:
        return f"iinfo(min={self.min}, max={self.max}, dtype={self.dtype})"


class finfo:
    def __init__(self, dtype: Any) -> None:
        if _dtype_of(dtype).kind not in "fc":
            raise ValueError(f"data type {_dtype_of(dtype)!r} not compatible with finfo")
        self.dtype = np.zeros(0, _dtype_of(dtype)).real.dtype
        self.bits, scalar = 8 * self.dtype.itemsize, self.dtype.type
        self.nexp, self.precision = {16: (5, 3), 32: (8, 6), 64: (11, 15)}[self.bits]
        self.nmant, self.maxexp = self.bits - self.nexp - 1, 1 << self.nexp - 1
        self.minexp = 2 - self.maxexp
        self.eps, self.epsneg = scalar(2.0**-self.nmant), scalar(2.0 ** -(self.nmant + 1))
        self.max = scalar((2 - 2.0**-self.nmant) * 2.0 ** (self.maxexp - 1))
        self.min, self.resolution = -self.max, scalar(10.0**-self.precision)
        self.tiny = self.smallest_normal = scalar(2.0**self.minexp)
        self.smallest_subnormal = scalar(2.0 ** (self.minexp - self.nmant))

    def __repr__(self) -> str:
        return f"finfo(resolution={self.resolution!s}, min={self.min!s}, max={self.max!s}, dtype={self.dtype})"
