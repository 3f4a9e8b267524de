from numpy._native import _reconstruct, dtype, ndarray
from numpy._native import _scalar as scalar

__all__ = ["_reconstruct", "dtype", "ndarray", "scalar"]
