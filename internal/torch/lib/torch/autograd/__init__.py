"""Gradients of tensors."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor
from torch._C import _autograd

from .function import Function as Function
from .graph import HookHandle

Tensors = Tensor | Iterable[Tensor]
Seeds = Tensor | Iterable[Tensor | None] | None

_HOMES = {
    "detect_anomaly": "torch.autograd.anomaly_mode",
    "set_detect_anomaly": "torch.autograd.anomaly_mode",
    "gradcheck": "torch.autograd._gradcheck",
    "gradgradcheck": "torch.autograd._gradcheck",
    "no_grad": "torch",
    "enable_grad": "torch",
    "set_grad_enabled": "torch",
    "inference_mode": "torch",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(importlib.import_module(_HOMES[name]), name)
    if name in ("forward_ad", "functional", "grad_mode", "profiler"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module 'torch.autograd' has no attribute '{name}'")


def _tensors(value: Tensors) -> tuple[Tensor, ...]:
    tensors = (value,) if isinstance(value, Tensor) else tuple(value.values() if isinstance(value, dict) else value)
    for tensor in tensors:
        if not isinstance(tensor, Tensor):
            raise TypeError(f"all inputs and outputs have to be Tensors, but got {type(tensor).__name__}")
    return tensors


def _seeds(outputs: tuple[Tensor, ...], given: Seeds) -> list[Tensor]:
    """Check the gradients that a pass starts from, and supply 1 for a scalar."""
    seeds = [None] * len(outputs) if given is None else [given] if isinstance(given, Tensor) else list(given)
    if len(seeds) != len(outputs):
        raise RuntimeError(f"got {len(outputs)} tensors and {len(seeds)} gradients")
    return [_seed(index, output, seed) for index, (output, seed) in enumerate(zip(outputs, seeds))]


def _seed(index: int, output: Tensor, seed: Tensor | None) -> Tensor:
    if seed is None:
        if output.requires_grad and output.numel() != 1:
            raise RuntimeError("grad can be implicitly created only for scalar outputs")
        return torch.ones_like(output)
    if not isinstance(seed, Tensor):
        raise TypeError(f"gradients can be either Tensors or None, but got {type(seed).__name__}")
    if seed.shape != output.shape:
        raise RuntimeError(
            f"Mismatch in shape: grad_output[{index}] has a shape of {seed.shape} "
            f"and output[{index}] has a shape of {output.shape}."
        )
    return seed


def backward(
    tensors: Tensors,
    grad_tensors: Seeds = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    inputs: Tensors | None = None,
) -> None:
    """Add the gradients of `tensors` to the `grad` of the leaves, or of `inputs` only."""
    roots, wanted = _tensors(tensors), () if inputs is None else _tensors(inputs)
    if inputs is not None and not wanted:
        raise RuntimeError("`inputs` argument to `backward()` cannot be empty.")
    retain = create_graph if retain_graph is None else retain_graph
    _autograd.run_backward(roots, _seeds(roots, grad_tensors), wanted, retain, create_graph, True)


def grad(
    outputs: Tensors,
    inputs: Tensors,
    grad_outputs: Seeds = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool | None = None,
    is_grads_batched: bool = False,
    materialize_grads: bool = False,
) -> tuple[Any, ...]:
    """Give the gradients of `outputs` with respect to `inputs`."""
    if is_grads_batched:

        def one(*seeds: Tensor) -> tuple[Any, ...]:
            return grad(outputs, inputs, seeds, True, create_graph, only_inputs, allow_unused, False, materialize_grads)

        return torch.func.vmap(one)(*_tensors(grad_outputs))  # type: ignore[arg-type]
    if materialize_grads and allow_unused is False:
        raise ValueError("Expected allow_unused to be True or not passed when materialize_grads=True")

    roots, wanted = _tensors(outputs), _tensors(inputs)
    retain = create_graph if retain_graph is None else retain_graph
    grads = _autograd.run_backward(roots, _seeds(roots, grad_outputs), wanted, retain, create_graph, False)

    if materialize_grads:
        return tuple(torch.zeros_like(x, requires_grad=create_graph) if g is None else g for x, g in zip(wanted, grads))
    for index, gradient in enumerate(grads):
        if gradient is None and not allow_unused:
            raise RuntimeError(
                f"The differentiated Tensor at index {index} appears to not have been used in the graph. "
                "Set allow_unused=True if this is the desired behavior."
            )
    return grads


class _VariableClass(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, Tensor)

    def __call__(cls, data: Tensor, requires_grad: bool = False, volatile: bool = False) -> Tensor:
        return data.detach().requires_grad_(requires_grad)


class Variable(metaclass=_VariableClass):
    """The old name for a tensor that is a leaf."""


# The rest are methods of Tensor.


def _hooked_node(tensor: Tensor) -> Any:
    if not tensor.requires_grad:
        raise RuntimeError("cannot register a hook on a tensor that doesn't require gradient")
    return tensor._edge_node


def _register_hook(self: Tensor, hook: Callable[[Tensor], Tensor | None]) -> HookHandle:
    def run(grads: tuple[Tensor], outputs: object) -> tuple[Tensor]:
        replaced = hook(grads[0])
        if isinstance(replaced, Tensor) and (replaced.shape, replaced.dtype) != (grads[0].shape, grads[0].dtype):
            raise RuntimeError(f"hook '{getattr(hook, '__name__', hook)}' has changed the size or type of value")
        return grads if replaced is None else (replaced,)

    return HookHandle(_autograd.add_hook(_hooked_node(self), "tensor", run, self.output_nr))


def _register_accumulated_hook(self: Tensor, hook: Callable[[Tensor], None]) -> HookHandle:
    def run(grads: tuple[()], outputs: object) -> tuple[()]:
        hook(self)
        return grads

    if not self.is_leaf:
        raise RuntimeError("post accumulate grad hooks cannot be registered on non-leaf tensors")
    return HookHandle(_autograd.add_hook(_hooked_node(self), "accumulated", run))
