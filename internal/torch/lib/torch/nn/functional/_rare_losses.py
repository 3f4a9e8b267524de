"""The losses that few programs use."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C import _nn
from torch.nn import _reduction
from torch.nn.functional._losses import _mode, cross_entropy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence


def _reduced(losses: Tensor, mode: int) -> Tensor:
    return losses if mode == 0 else losses.mean() if mode == 1 else losses.sum()


def poisson_nll_loss(
    input: Tensor,
    target: Tensor,
    log_input: bool = True,
    full: bool = False,
    size_average: bool | None = None,
    eps: float = 1e-8,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    return torch.poisson_nll_loss(input, target, log_input, full, eps, _mode(size_average, reduce, reduction))


def gaussian_nll_loss(
    input: Tensor, target: Tensor, var: Tensor | float, full: bool = False, eps: float = 1e-6, reduction: str = "mean"
) -> Tensor:
    variance = var if isinstance(var, Tensor) else torch.full_like(input, var)
    if variance.shape == input.shape[:-1]:
        variance = variance.unsqueeze(-1)
    shared = [own for own, size in zip(variance.shape, input.shape) if own != size]
    if variance.dim() != input.dim() or shared not in ([], [1]):
        raise ValueError("var is of incorrect size")
    return _nn._gaussian_nll_loss(input, target, variance, full, eps, _reduction.get_enum(reduction))


def multi_margin_loss(
    input: Tensor,
    target: Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    if p not in (1, 2):
        raise ValueError("only p == 1 and p == 2 supported")
    if weight is not None and weight.dim() != 1:
        raise ValueError("weight must be one-dimensional")
    return _nn.multi_margin_loss(input, target, int(p), margin, weight, _mode(size_average, reduce, reduction))


def multilabel_margin_loss(
    input: Tensor, target: Tensor, size_average: bool | None = None, reduce: bool | None = None, reduction: str = "mean"
) -> Tensor:
    return _nn.multilabel_margin_loss(input, target, _mode(size_average, reduce, reduction))


def multilabel_soft_margin_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    likelihoods = target * _nn.log_sigmoid(input) + (1 - target) * _nn.log_sigmoid(-input)
    if weight is not None:
        likelihoods = likelihoods * weight
    return _reduced(-likelihoods.sum(input.dim() - 1) / input.size(-1), _mode(size_average, reduce, reduction))


def triplet_margin_with_distance_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    *,
    distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: str = "mean",
) -> Tensor:
    if margin <= 0:
        raise ValueError(f"margin must be greater than 0, got {margin}")
    distance = distance_function or torch.pairwise_distance
    near, far = distance(anchor, positive), distance(anchor, negative)
    if swap:
        far = far.minimum(distance(positive, negative))
    return _reduced((near + margin - far).clamp_min(0), _reduction.get_enum(reduction))


def ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Tensor | Sequence[int],
    target_lengths: Tensor | Sequence[int],
    blank: int = 0,
    reduction: str = "mean",
    zero_infinity: bool = False,
) -> Tensor:
    batch = log_probs.unsqueeze(1) if log_probs.dim() == 2 else log_probs
    lengths = torch.as_tensor(input_lengths), torch.as_tensor(target_lengths)
    losses = torch.ctc_loss(batch, targets, *lengths, blank, _reduction.get_enum(reduction), zero_infinity)
    return losses if batch is log_probs else losses.squeeze()


def linear_cross_entropy(
    input: Tensor,
    linear_weight: Tensor,
    target: Tensor,
    *,
    linear_bias: Tensor | None = None,
    weight: Tensor | None = None,
    reduction: str = "mean",
    ignore_index: int | None = None,
    label_smoothing: float = 0.0,
    options: object = None,
) -> Tensor:
    """`options` tunes how PyTorch saves memory, and does not change the result."""
    outputs = linear_weight.shape[:-1]
    if not outputs or input.dim() not in ((1, 2) if len(outputs) == 1 else (2,)):
        raise RuntimeError(f"an input of shape {input.shape} does not suit linear_weight {linear_weight.shape}")
    if linear_bias is not None and linear_bias.shape != outputs:
        raise RuntimeError(f"expected linear_bias shape {tuple(outputs)}, got {tuple(linear_bias.shape)}")
    bias = None if linear_bias is None else linear_bias.flatten()
    logits = _nn.linear(input, linear_weight.flatten(0, -2), bias).unflatten(-1, outputs)
    if ignore_index is not None and target.shape == logits.shape:
        raise RuntimeError("ignore_index cannot be specified when target contains probabilities")
    ignored = -100 if ignore_index is None else ignore_index
    return cross_entropy(logits, target, weight, None, ignored, None, reduction, label_smoothing)
