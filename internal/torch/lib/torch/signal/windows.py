"""Windows of M samples. One that is not symmetric is the start of the symmetric one of M + 1.

Each also takes dtype, layout, device and requires_grad.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor


def _sample(
    count: int,
    sym: bool,
    shape: Callable[[Tensor, float], Tensor],
    *,
    dtype: Any = None,
    layout: Any = torch.strided,
    device: Any = None,
    requires_grad: bool = False,
) -> Tensor:
    """Calls shape with each sample's signed distance from the middle, and with that of the ends."""
    dtype = dtype or torch.get_default_dtype()
    if count < 0:
        raise ValueError(f"a window requires non-negative window length, got M={count}")
    if layout is not torch.strided:
        raise ValueError(f"a window is implemented for strided tensors only, got: {layout}")
    if dtype not in (torch.float32, torch.float64):
        raise ValueError(f"a window expects float32 or float64 dtypes, got: {dtype}")
    reach = (count - 1 if sym else count) / 2
    offsets = torch.arange(count, dtype=torch.float64, device=device) - reach
    window = (shape(offsets, reach) if count > 1 else torch.ones_like(offsets)).to(dtype)
    return window.requires_grad_() if requires_grad else window


def bartlett(M: int, *, sym: bool = True, **options: Any) -> Tensor:
    return _sample(M, sym, lambda x, reach: 1 - x.abs() / reach, **options)


def cosine(M: int, *, sym: bool = True, **options: Any) -> Tensor:
    return _sample(M, sym, lambda x, reach: torch.cos(math.pi * x / (2 * reach + 1)), **options)


def exponential(M: int, *, center: float | None = None, tau: float = 1.0, sym: bool = True, **options: Any) -> Tensor:
    if tau <= 0:
        raise ValueError(f"Tau must be positive, got: {tau} instead.")
    if sym and center is not None:
        raise ValueError("Center must be None for symmetric windows")

    def shape(x: Tensor, reach: float) -> Tensor:
        return torch.exp((x if center is None else x + reach - center).abs() / -tau)

    return _sample(M, sym, shape, **options)


def gaussian(M: int, *, std: float = 1.0, sym: bool = True, **options: Any) -> Tensor:
    if std <= 0:
        raise ValueError(f"Standard deviation must be positive, got: {std} instead.")
    return _sample(M, sym, lambda x, _: torch.exp((x / std) ** 2 / -2), **options)


def kaiser(M: int, *, beta: float = 12.0, sym: bool = True, **options: Any) -> Tensor:
    if beta < 0:
        raise ValueError(f"beta must be non-negative, got: {beta} instead.")

    def shape(x: Tensor, reach: float) -> Tensor:
        return torch.i0(beta * torch.sqrt(1 - (x / reach) ** 2)) / torch.i0(x.new_full((), beta))

    return _sample(M, sym, shape, **options)


def general_cosine(M: int, *, a: Iterable[float], sym: bool = True, **options: Any) -> Tensor:
    """A sum of harmonics, with the weights a."""
    weights = list(a)
    if not weights:
        raise ValueError("Coefficients cannot be empty")

    def shape(x: Tensor, reach: float) -> Tensor:
        return torch.stack([weight * torch.cos(k * math.pi / reach * x) for k, weight in enumerate(weights)]).sum(0)

    return _sample(M, sym, shape, **options)


def general_hamming(M: int, *, alpha: float = 0.54, sym: bool = True, **options: Any) -> Tensor:
    return general_cosine(M, a=[alpha, 1 - alpha], sym=sym, **options)


def hamming(M: int, *, sym: bool = True, **options: Any) -> Tensor:
    return general_hamming(M, sym=sym, **options)


def hann(M: int, *, sym: bool = True, **options: Any) -> Tensor:
    return general_hamming(M, alpha=0.5, sym=sym, **options)


def blackman(M: int, *, sym: bool = True, **options: Any) -> Tensor:
    return general_cosine(M, a=[0.42, 0.5, 0.08], sym=sym, **options)


def nuttall(M: int, *, sym: bool = True, **options: Any) -> Tensor:
    return general_cosine(M, a=[0.3635819, 0.4891775, 0.1365995, 0.0106411], sym=sym, **options)
