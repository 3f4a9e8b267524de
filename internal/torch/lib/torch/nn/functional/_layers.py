"""Norms, pools, embeddings and sliding windows."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C import _nn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from torch.nn.modules.utils import Sizes


def _require_spread(values_per_statistic: int, unit: str, input: Tensor) -> None:
    if values_per_statistic == 1:
        raise ValueError(f"Expected more than 1 {unit} when training, got input size {input.shape}")


def batch_norm(
    input: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    if training:
        _require_spread(input.size(0) * input.shape[2:].numel(), "value per channel", input)
    if eps < 0 or (training and eps == 0):
        raise ValueError(f"batch_norm eps must be positive, but got {eps}")
    return torch.batch_norm(input, weight, bias, running_mean, running_var, training, momentum, eps, False)


def instance_norm(
    input: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    if use_input_stats:
        _require_spread(input.shape[2:].numel(), "spatial element", input)
    return torch.instance_norm(input, weight, bias, running_mean, running_var, use_input_stats, momentum, eps, False)


def group_norm(
    input: Tensor, num_groups: int, weight: Tensor | None = None, bias: Tensor | None = None, eps: float = 1e-5
) -> Tensor:
    if input.dim() >= 2:
        _require_spread(input.numel() // num_groups, "value per channel", input)
    return torch.group_norm(input, num_groups, weight, bias, eps)


def local_response_norm(input: Tensor, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0) -> Tensor:
    if input.dim() < 3:
        raise ValueError(f"Expected 3D or higher dimensionality input (got {input.dim()} dimensions)")
    if input.numel() == 0:
        return input
    squares = _nn.pad((input * input).movedim(1, -1), (size // 2, (size - 1) // 2))
    neighbourhood = torch.avg_pool1d(squares.reshape(-1, squares.size(-1)), size, 1).view(*squares.shape[:-1], -1)
    return input / (neighbourhood.movedim(-1, 1) * alpha + k).pow(beta)


def normalize(input: Tensor, p: float = 2.0, dim: Sizes = 1, eps: float = 1e-12, out: Tensor | None = None) -> Tensor:
    length = input.norm(p, dim, keepdim=True).clamp_min(eps)
    return input / length if out is None else torch.div(input, length, out=out)


def embedding(
    input: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    if max_norm is not None:
        torch.embedding_renorm_(weight.detach(), input, max_norm, norm_type)
    row = -1 if padding_idx is None else _padding_row(padding_idx, weight.size(0))
    return torch.embedding(weight, input, row, scale_grad_by_freq, sparse)


def _padding_row(padding_idx: int, rows: int) -> int:
    if not -rows <= padding_idx < rows:
        raise AssertionError("Padding_idx must be within num_embeddings")
    return padding_idx % rows


def _max_pool(values: Callable[..., Any], with_indices: Callable[..., Any]) -> Callable[..., Any]:
    def max_pool(
        input: Tensor,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        dilation: Sizes = 1,
        ceil_mode: bool = False,
        return_indices: bool = False,
    ) -> Any:
        pool = with_indices if return_indices else values
        return pool(input, kernel_size, () if stride is None else stride, padding, dilation, ceil_mode)

    return max_pool


max_pool1d = _max_pool(torch.max_pool1d, torch.max_pool1d_with_indices)
max_pool2d = _max_pool(torch.max_pool2d, _nn.max_pool2d_with_indices)
max_pool3d = _max_pool(torch.max_pool3d, _nn.max_pool3d_with_indices)


def _output_sizes(input: Tensor, sizes: Any) -> int | Sequence[int]:
    """Replaces each None with the input's own size."""
    if isinstance(sizes, int):
        return sizes
    if input.dim() <= len(sizes):
        raise ValueError(f"Input dimension should be at least {len(sizes) + 1}")
    return [input.size(place - len(sizes)) if size is None else size for place, size in enumerate(sizes)]


def adaptive_avg_pool2d(input: Tensor, output_size: Any) -> Tensor:
    return _nn.adaptive_avg_pool2d(input, _output_sizes(input, output_size))


def adaptive_avg_pool3d(input: Tensor, output_size: Any) -> Tensor:
    return _nn.adaptive_avg_pool3d(input, _output_sizes(input, output_size))


def _adaptive_max_pool(pool: Callable[..., Any]) -> Callable[..., Any]:
    def adaptive_max_pool(input: Tensor, output_size: Any, return_indices: bool = False) -> Any:
        values, indices = pool(input, _output_sizes(input, output_size))
        return (values, indices) if return_indices else values

    return adaptive_max_pool


adaptive_max_pool1d = _adaptive_max_pool(torch.adaptive_max_pool1d)
adaptive_max_pool2d = _adaptive_max_pool(_nn.adaptive_max_pool2d)
adaptive_max_pool3d = _adaptive_max_pool(_nn.adaptive_max_pool3d)


def unfold(input: Tensor, kernel_size: Sizes, dilation: Sizes = 1, padding: Sizes = 0, stride: Sizes = 1) -> Tensor:
    return _nn.im2col(input, kernel_size, dilation, padding, stride)


def fold(
    input: Tensor, output_size: Sizes, kernel_size: Sizes, dilation: Sizes = 1, padding: Sizes = 0, stride: Sizes = 1
) -> Tensor:
    return _nn.col2im(input, output_size, kernel_size, dilation, padding, stride)
