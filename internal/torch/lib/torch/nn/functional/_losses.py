"""Losses."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C import _nn
from torch.nn import _reduction


def _mode(size_average: bool | None, reduce: bool | None, reduction: str) -> int:
    return _reduction.get_enum(_reduction.resolve(size_average, reduce, reduction))


def _require_same_shape(input: Tensor, other: Tensor, role: str) -> None:
    if input.shape != other.shape:
        raise ValueError(f"{role} size ({other.shape}) must be the same as input size ({input.shape})")


def _weighted(losses: Tensor, weight: Tensor, mode: int, mean_by_weight: bool = True) -> Tensor:
    _require_same_shape(losses, weight, "Weight")
    if mode == 0:
        return losses * weight
    total = (losses * weight).sum()
    return total if mode == 2 else total / (weight.sum() if mean_by_weight else losses.numel())


def cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    mode = _mode(size_average, reduce, reduction)
    return _nn.cross_entropy_loss(input, target, weight, mode, ignore_index, label_smoothing)


def nll_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    return _nn.nll_loss_nd(input, target, weight, _mode(size_average, reduce, reduction), ignore_index)


def binary_cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    _require_same_shape(input, target, "Target")
    return _nn.binary_cross_entropy(input, target, weight, _mode(size_average, reduce, reduction))


def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
) -> Tensor:
    _require_same_shape(input, target, "Target")
    mode = _mode(size_average, reduce, reduction)
    return torch.binary_cross_entropy_with_logits(input, target, weight, pos_weight, mode)


def kl_div(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    log_target: bool = False,
) -> Tensor:
    reduction = _reduction.resolve(size_average, reduce, reduction)
    if reduction != "batchmean":
        return torch.kl_div(input, target, _reduction.get_enum(reduction), log_target=log_target)
    total = kl_div(input, target, reduction="sum", log_target=log_target)
    return total / input.size(0) if input.dim() else total


def l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    mode = _mode(size_average, reduce, reduction)
    if weight is None:
        return _nn.l1_loss(input, target, mode)
    return _weighted(_nn.l1_loss(input, target, 0), weight, mode)


def mse_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    mode = _mode(size_average, reduce, reduction)
    if weight is None:
        return _nn.mse_loss(input, target, mode)
    return _weighted(_nn.mse_loss(input, target, 0), weight, mode)


def huber_loss(
    input: Tensor, target: Tensor, reduction: str = "mean", delta: float = 1.0, weight: Tensor | None = None
) -> Tensor:
    mode = _reduction.get_enum(reduction)
    if weight is None:
        return _nn.huber_loss(input, target, mode, delta)
    return _weighted(_nn.huber_loss(input, target, 0, delta), weight, mode, mean_by_weight=False)


def smooth_l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    beta: float = 1.0,
) -> Tensor:
    return _nn.smooth_l1_loss(input, target, _mode(size_average, reduce, reduction), beta)


def soft_margin_loss(
    input: Tensor, target: Tensor, size_average: bool | None = None, reduce: bool | None = None, reduction: str = "mean"
) -> Tensor:
    return _nn.soft_margin_loss(input, target, _mode(size_average, reduce, reduction))


def hinge_embedding_loss(
    input: Tensor,
    target: Tensor,
    margin: float = 1.0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    return torch.hinge_embedding_loss(input, target, margin, _mode(size_average, reduce, reduction))


def margin_ranking_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: float = 0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    return torch.margin_ranking_loss(input1, input2, target, margin, _mode(size_average, reduce, reduction))


def cosine_embedding_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: float = 0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    return torch.cosine_embedding_loss(input1, input2, target, margin, _mode(size_average, reduce, reduction))


def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float = 1.0,
    p: float = 2,
    eps: float = 1e-6,
    swap: bool = False,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    if margin <= 0:
        raise ValueError(f"margin must be greater than 0, got {margin}")
    mode = _mode(size_average, reduce, reduction)
    return torch.triplet_margin_loss(anchor, positive, negative, margin, p, eps, swap, mode)
