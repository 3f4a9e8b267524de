"""What the distributions share."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

euler_constant = 0.5772156649015329


def broadcast_all(*values: Tensor | float) -> tuple[Tensor, ...]:
    """Gives tensors of one shape. Numbers take the dtype of the first tensor."""
    if not all(isinstance(value, (Tensor, int, float)) for value in values):
        raise ValueError("Input arguments must all be instances of Number or torch.Tensor")
    dtype = next((value.dtype for value in values if isinstance(value, Tensor)), torch.get_default_dtype())
    tensors = [value if isinstance(value, Tensor) else torch.tensor(value, dtype=dtype) for value in values]
    return tuple(torch.broadcast_tensors(*tensors))


def _sum_rightmost(value: Tensor, dim: int) -> Tensor:
    return value.flatten(-dim).sum(-1) if dim else value


def _standard_normal(shape: tuple[int, ...], dtype: Any, device: Any = None) -> Tensor:
    return torch.randn(shape, dtype=dtype, device=device)


def clamp_probs(probs: Tensor) -> Tensor:
    margin = torch.finfo(probs.dtype).eps
    return probs.clamp(margin, 1 - margin)


def logits_to_probs(logits: Tensor, is_binary: bool = False) -> Tensor:
    return logits.sigmoid() if is_binary else logits.softmax(-1)


def probs_to_logits(probs: Tensor, is_binary: bool = False) -> Tensor:
    probs = clamp_probs(probs)
    return probs.log() - (-probs).log1p() if is_binary else probs.log()


class lazy_property:
    """An attribute that is computed at its first use, with gradients even if they are off then."""

    def __init__(self, wrapped: Callable[[Any], Any]) -> None:
        self.wrapped = wrapped

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        if instance is None:
            return self
        with torch.enable_grad():
            value = self.wrapped(instance)
        setattr(instance, self.wrapped.__name__, value)
        return value
