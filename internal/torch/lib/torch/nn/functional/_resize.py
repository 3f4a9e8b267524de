"""Resizing images, signals and volumes."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C import _nn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RANKS = {"linear": 1, "bilinear": 2, "bicubic": 2, "trilinear": 3}
_AREA_POOLS = (torch.adaptive_avg_pool1d, _nn.adaptive_avg_pool2d, _nn.adaptive_avg_pool3d)


def _per_dimension(setting: Any, rank: int, name: str) -> list[Any]:
    values = list(setting) if isinstance(setting, (list, tuple)) else [setting] * rank
    if len(values) != rank:
        raise ValueError(f"{name} must have one value for each of the input's {rank} spatial dimensions, got {setting}")
    return values


def _scaled(length: int, factor: float) -> int:
    """A whole factor keeps a symbolic length symbolic."""
    return length * int(factor) if factor.is_integer() else int(length * factor)


def interpolate(
    input: Tensor,
    size: Any = None,
    scale_factor: Any = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> Tensor:
    rank = input.dim() - 2
    if mode not in _RANKS and align_corners is not None:
        raise ValueError("align_corners option can only be set with the interpolating modes: " + " | ".join(_RANKS))
    if (size is None) == (scale_factor is None):
        raise ValueError("exactly one of size and scale_factor should be defined")
    if size is not None and recompute_scale_factor:
        raise ValueError("recompute_scale_factor is not meaningful with an explicit size.")
    if antialias and mode not in ("bilinear", "bicubic"):
        raise ValueError("Anti-alias option is restricted to bilinear and bicubic modes")
    if rank != _RANKS.get(mode) and not (mode in ("nearest", "nearest-exact", "area") and 1 <= rank <= 3):
        raise NotImplementedError(f"interpolate has no mode {mode!r} for {input.dim()}D input")

    factors = None
    if size is None:
        factors = [float(factor) for factor in _per_dimension(scale_factor, rank, "scale_factor")]
        size = [_scaled(length, factor) for length, factor in zip(input.shape[2:], factors)]
    size = _per_dimension(size, rank, "size")
    if mode == "area":
        return _AREA_POOLS[rank - 1](input, size)
    return _nn._resample(input, size, None if recompute_scale_factor else factors, mode, bool(align_corners), antialias)


upsample = interpolate


def upsample_nearest(input: Tensor, size: Any = None, scale_factor: Any = None) -> Tensor:
    return interpolate(input, size, scale_factor)


def upsample_bilinear(input: Tensor, size: Any = None, scale_factor: Any = None) -> Tensor:
    return interpolate(input, size, scale_factor, "bilinear", align_corners=True)
