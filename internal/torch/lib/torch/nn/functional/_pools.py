"""Power and fractional pools, and undoing a max pool."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C import _nn
from torch.nn import functional as F
from torch.nn.modules.utils import _ntuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from torch.nn.modules.utils import Sizes


def _lp_pool(rank: int, average: Callable[..., Tensor], maximum: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def lp_pool(
        input: Tensor, norm_type: float, kernel_size: Sizes, stride: Sizes | None = None, ceil_mode: bool = False
    ) -> Tensor:
        if norm_type == 0:
            raise ValueError(f"norm_type must be a non-zero value, but got {norm_type}")
        if abs(norm_type) == torch.inf:
            sign = 1 if norm_type > 0 else -1
            return maximum(input.abs() * sign, kernel_size, stride, 0, 1, ceil_mode).mul(sign)
        means = average(input.pow(norm_type), kernel_size, stride, 0, ceil_mode)
        # A window of zeros has no gradient, in place of an infinite one.
        means = torch.where(means == 0, 0, means)
        return (means * torch.Size(_ntuple(rank)(kernel_size)).numel()).pow(1 / norm_type)

    return lp_pool


lp_pool1d = _lp_pool(1, F.avg_pool1d, F.max_pool1d)
lp_pool2d = _lp_pool(2, F.avg_pool2d, F.max_pool2d)
lp_pool3d = _lp_pool(3, F.avg_pool3d, F.max_pool3d)


def _max_unpool(rank: int) -> Callable[..., Tensor]:
    each = _ntuple(rank)

    def max_unpool(
        input: Tensor,
        indices: Tensor,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        output_size: Sequence[int] | None = None,
    ) -> Tensor:
        steps = each(stride or kernel_size)
        windows = zip(input.shape[-rank:], each(kernel_size), steps, each(padding))
        least = [(count - 1) * step + width - 2 * margin for count, width, step, margin in windows]
        sizes = least if output_size is None else output_size[2:] if len(output_size) == rank + 2 else output_size
        if len(sizes) != rank or any(abs(size - usual) >= step for size, usual, step in zip(sizes, least, steps)):
            raise ValueError(f"invalid output_size {output_size}: it must be less than a stride away from {least}")
        return _nn._max_unpool(input, indices, sizes)

    return max_unpool


max_unpool1d, max_unpool2d, max_unpool3d = _max_unpool(1), _max_unpool(2), _max_unpool(3)


def _fractional_max_pool(rank: int) -> Callable[..., Any]:
    each = _ntuple(rank)

    def fractional_max_pool(
        input: Tensor,
        kernel_size: Sizes,
        output_size: Sizes | None = None,
        output_ratio: Any = None,
        return_indices: bool = False,
        _random_samples: Tensor | None = None,
    ) -> Any:
        if output_size is None and output_ratio is None:
            raise ValueError(f"fractional_max_pool{rank}d requires specifying either an output_size or an output_ratio")
        if output_size is None:
            output_size = [int(size * ratio) for size, ratio in zip(input.shape[-rank:], each(output_ratio))]
        if _random_samples is None:
            batch = input.size(0) if input.dim() == rank + 2 else 1
            _random_samples = torch.rand(batch, input.size(-rank - 1), rank, dtype=input.dtype)
        values, indices = _nn._fractional_max_pool(input, each(kernel_size), each(output_size), _random_samples)
        return (values, indices) if return_indices else values

    return fractional_max_pool


fractional_max_pool2d, fractional_max_pool3d = _fractional_max_pool(2), _fractional_max_pool(3)


def _with_indices(pool: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args, **kwargs: pool(*args, **kwargs | {"return_indices": True})


max_pool1d_with_indices = _with_indices(F.max_pool1d)
max_pool2d_with_indices = _with_indices(F.max_pool2d)
max_pool3d_with_indices = _with_indices(F.max_pool3d)
