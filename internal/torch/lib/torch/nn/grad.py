"""The gradients of convolutions, as functions. A convolution is linear in each operand, so any value of it serves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor


def _pull_back(linear: Callable[[Tensor], Tensor], size: Sequence[int], other: Tensor, grad_output: Tensor) -> Tensor:
    taped = torch.is_grad_enabled() and (other.requires_grad or grad_output.requires_grad)
    with torch.enable_grad():
        operand = grad_output.new_zeros(size).requires_grad_()
        return torch.autograd.grad(linear(operand), operand, grad_output, create_graph=taped)[0]


def _gradients(conv: Any) -> tuple[Any, Any]:
    def of_input(input_size: Sequence[int], weight: Tensor, grad_output: Tensor, *args: Any, **options: Any) -> Tensor:
        return _pull_back(lambda x: conv(x, weight, None, *args, **options), input_size, weight, grad_output)

    def of_weight(input: Tensor, weight_size: Sequence[int], grad_output: Tensor, *args: Any, **options: Any) -> Tensor:
        return _pull_back(lambda w: conv(input, w, None, *args, **options), weight_size, input, grad_output)

    return of_input, of_weight


conv1d_input, conv1d_weight = _gradients(torch.conv1d)
conv2d_input, conv2d_weight = _gradients(torch.conv2d)
conv3d_input, conv3d_weight = _gradients(torch.conv3d)
