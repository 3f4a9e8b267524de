"""Names for annotations."""

from typing import Any

from numpy._native import dtype, ndarray

type ArrayLike = Any
type DTypeLike = Any
type NDArray[Scalar] = ndarray[tuple[Any, ...], dtype[Scalar]]
