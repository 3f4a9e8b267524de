"""Checks of derivatives against finite differences."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from . import forward_ad

Function = Callable[..., Any]
# One matrix for each output and input, with a row for each element of the output.
Jacobians = list[list[Tensor]]


class GradcheckError(RuntimeError):
    """A derivative disagrees with finite differences."""


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, (tuple, list)) else (value,)


def _is_variable(value: object) -> bool:
    return isinstance(value, Tensor) and value.requires_grad


def _outputs(func: Function, inputs: Sequence[Any]) -> list[Tensor]:
    return [y for y in _as_tuple(func(*inputs)) if isinstance(y, Tensor) and y.is_floating_point()]


def _by_columns(
    column: Callable[[int, Tensor], list[Tensor]], inputs: Sequence[Any], outputs: list[Tensor]
) -> Jacobians:
    """Build the matrices from `column(position, unit)`: the change of each output along one element of an input."""
    jacobians: Jacobians = [[] for _ in outputs]
    for position, x in enumerate(inputs):
        if not _is_variable(x):
            continue
        columns = [column(position, unit.view(x.shape)) for unit in torch.eye(x.numel(), dtype=x.dtype)]
        for index, y in enumerate(outputs):
            parts = [changes[index].reshape(-1) for changes in columns]
            jacobians[index].append(torch.stack(parts, 1) if parts else y.new_zeros(y.numel(), 0))
    return jacobians


def _numerical(func: Function, inputs: Sequence[Any], outputs: list[Tensor], eps: float) -> Jacobians:
    def shifted(x: Tensor, step: Tensor) -> list[Tensor]:
        # The input itself is changed, since func may hold it too, as a module holds its weights.
        original = x.detach().clone()
        x.data.add_(step)
        try:
            return [y.detach().clone() for y in _outputs(func, inputs)]
        finally:
            x.data.copy_(original)

    def column(position: int, unit: Tensor) -> list[Tensor]:
        above, below = shifted(inputs[position], unit * eps), shifted(inputs[position], unit * -eps)
        return [(high - low) / (2 * eps) for high, low in zip(above, below)]

    return _by_columns(column, inputs, outputs)


def _forward(func: Function, inputs: Sequence[Any], outputs: list[Tensor]) -> Jacobians:
    def column(position: int, unit: Tensor) -> list[Tensor]:
        with forward_ad.dual_level():
            duals = [*inputs[:position], forward_ad.make_dual(inputs[position], unit), *inputs[position + 1 :]]
            pairs = [forward_ad.unpack_dual(y) for y in _outputs(func, duals)]
        return [torch.zeros_like(y) if tangent is None else tangent.detach() for y, tangent in pairs]

    return _by_columns(column, inputs, outputs)


def _backward(inputs: Sequence[Any], outputs: list[Tensor]) -> Jacobians:
    variables = [x for x in inputs if _is_variable(x)]
    jacobians = [[x.new_zeros(y.numel(), x.numel()) for x in variables] for y in outputs]
    for y, matrices in zip(outputs, jacobians):
        for row, unit in enumerate(torch.eye(y.numel() if y.requires_grad else 0, dtype=y.dtype)):
            grads = torch.autograd.grad(y, variables, unit.view(y.shape), retain_graph=True, materialize_grads=True)
            for matrix, grad in zip(matrices, grads):
                matrix[row] = grad.reshape(-1)
    return jacobians


def gradcheck(
    func: Function,
    inputs: Any,
    *,
    eps: float = 1e-6,
    atol: float = 1e-5,
    rtol: float = 1e-3,
    raise_exception: bool = True,
    check_forward_ad: bool = False,
    check_backward_ad: bool = True,
    **other_checks: Any,
) -> bool:
    """Compare the derivatives of `func` with respect to the inputs that require grad, which should be float64."""
    inputs = _as_tuple(inputs)
    if not any(map(_is_variable, inputs)):
        raise ValueError("gradcheck expects at least one input tensor to require gradient")
    outputs = _outputs(func, inputs)
    numerical = _numerical(func, inputs, outputs, eps)

    claims = {"Jacobian": _backward(inputs, outputs)} if check_backward_ad else {}
    if check_forward_ad:
        claims["Jacobian computed with forward mode"] = _forward(func, inputs, outputs)
    # An output that is declared to have no gradient is only checked if all are so.
    checked = [index for index, y in enumerate(outputs) if y.requires_grad] or range(len(outputs))

    for name, analytical in claims.items():
        for index in checked:
            for position, (claimed, measured) in enumerate(zip(analytical[index], numerical[index])):
                if torch.allclose(claimed.double(), measured.double(), rtol, atol):
                    continue
                if not raise_exception:
                    return False
                raise GradcheckError(
                    f"{name} mismatch for output {index} with respect to input {position},\n"
                    f"numerical:{measured}\nanalytical:{claimed}\n"
                )
    return True


def gradgradcheck(
    func: Function, inputs: Any, grad_outputs: Any = None, *, check_fwd_over_rev: bool = False, **options: Any
) -> bool:
    """Run `gradcheck` on the backward pass of `func`."""
    inputs = _as_tuple(inputs)
    if grad_outputs is None:
        grad_outputs = [
            (torch.rand_like(y) * 2 - 1).requires_grad_() for y in _outputs(func, inputs) if y.requires_grad
        ]

    def gradients(*args: Any) -> tuple[Tensor, ...]:
        point, seeds = args[: len(inputs)], args[len(inputs) :]
        outputs = [y for y in _outputs(func, point) if y.requires_grad]
        variables = [x for x in point if _is_variable(x)]
        return torch.autograd.grad(outputs, variables, seeds, create_graph=True, allow_unused=True)

    options["check_backward_ad"] = options.pop("check_rev_over_rev", True)
    return gradcheck(gradients, (*inputs, *_as_tuple(grad_outputs)), check_forward_ad=check_fwd_over_rev, **options)
