"""NumPy, over the same tensors and operators as torch. Nearly all of it is native, and the rest waits for its use."""

import numbers as _numbers
import sys as _sys

from numpy import _native
from numpy._native import *  # noqa: F403

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "2.5.4"

_numbers.Integral.register(_native.integer)
_numbers.Real.register(_native.floating)
_numbers.Complex.register(_native.inexact)

_HOMES = {
    "numpy._helpers": (
        "apply_along_axis array2string base_repr binary_repr c_ errstate flatiter fromfunction geterr index_exp mgrid "
        "ndenumerate ndindex nditer ogrid piecewise printoptions r_ s_ set_printoptions seterr vectorize"
    ),
    "numpy._files": "load memmap save savez savez_compressed",
    "numpy._limits": "finfo iinfo",
    "numpy._polynomial": "poly1d",
}
_SUBMODULES = "core _core exceptions fft lib linalg random testing typing version".split()
_MISSING = (
    "char ctypeslib datetime64 dtypes emath longdouble ma matrix polynomial rec recarray strings timedelta64 void"
).split()


def _module(name: str) -> object:
    __import__(name)
    return _sys.modules[name]


def _find(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(_module(home), name)
    if name in _SUBMODULES:
        return _module("numpy." + name)
    if name in _MISSING:
        from _unavailable import placeholders

        return placeholders("numpy", "Magneto's NumPy does not implement it")(name)
    if name == "__all__":
        lazy = " ".join(_HOMES.values()).split()
        return sorted(
            {*lazy, "fft", "linalg", "random", "True_", "False_", *(known for known in globals() if known[0].islower())}
        )
    raise AttributeError(f"module 'numpy' has no attribute '{name}'")


def __getattr__(name: str) -> "Any":
    value = globals()[name] = _find(name)
    return value
