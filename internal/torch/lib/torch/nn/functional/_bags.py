"""Embeddings of sets of indices."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C import _nn
from torch.nn.functional._layers import _padding_row, embedding


def embedding_bag(
    input: Tensor,
    weight: Tensor,
    offsets: Tensor | None = None,
    max_norm: float | None = None,
    norm_type: float = 2,
    scale_grad_by_freq: bool = False,
    mode: str = "mean",
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> Tensor:
    if input.is_floating_point() and weight.dtype == torch.int64:
        # The order of the arguments in early versions of PyTorch.
        input, weight = weight, input
    if mode not in ("sum", "mean", "max"):
        raise ValueError("mode has to be one of sum, mean or max")
    if weight.dim() != 2:
        raise ValueError(f"weight has to be a 2D Tensor, but got Tensor of dimension {weight.dim()}")
    starts = _starts(input, offsets)
    indices = input.flatten()
    rows = embedding(indices, weight, padding_idx, max_norm, norm_type, scale_grad_by_freq, sparse)
    if per_sample_weights is not None:
        if per_sample_weights.shape != input.shape:
            raise ValueError(f"per_sample_weights {per_sample_weights.shape} must have the input's shape {input.shape}")
        if mode != "sum":
            raise NotImplementedError(f"per_sample_weights is only supported for mode='sum' (got mode={mode!r})")
        rows = rows * per_sample_weights.reshape(-1, 1)

    if input.dim() == 2 and input.numel() and padding_idx is None and mode != "max":
        rows = rows.unflatten(0, input.shape)
        return rows.sum(1) if mode == "sum" else rows.mean(1)
    counted = None if padding_idx is None else indices != _padding_row(padding_idx, weight.size(0))
    bags = _nn._reduce_bags(rows, starts, counted, mode)
    return bags[:-1] if include_last_offset and offsets is not None else bags


def _starts(input: Tensor, offsets: Tensor | None) -> Tensor:
    if input.dim() == 2 and offsets is None:
        return torch.arange(input.size(0)) * input.size(1)
    if input.dim() != 1 or offsets is None or offsets.dim() != 1:
        raise ValueError("input has to be a 2D Tensor without offsets, or a 1D Tensor with 1D offsets")
    return offsets
