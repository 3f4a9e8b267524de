"""Operations with a derivative that the user writes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch._C import _autograd

from .graph import Node


class FunctionCtx(Node):
    """What `forward` leaves for `backward`. It is also the `grad_fn` of the results."""

    _function: type[Function]
    needs_input_grad: tuple[bool, ...] = ()
    materialize_grads = True
    to_save: tuple[Tensor | None, ...] = ()
    saved_for_forward: tuple[Tensor | None, ...] = ()
    dirty_tensors: tuple[Tensor, ...] = ()
    non_differentiable: tuple[Tensor, ...] = ()
    _saved: tuple[Any, ...] = ()
    _in_jvp = False

    def save_for_backward(self, *tensors: Tensor | None) -> None:
        for index, tensor in enumerate(tensors):
            if tensor is not None and not isinstance(tensor, Tensor):
                kind = type(tensor).__name__
                raise TypeError(f"save_for_backward can only save variables, but argument {index} is of type {kind}")
        self.to_save = tensors

    def save_for_forward(self, *tensors: Tensor | None) -> None:
        self.saved_for_forward = tensors

    def mark_dirty(self, *tensors: Tensor) -> None:
        self.dirty_tensors = tensors

    def mark_non_differentiable(self, *tensors: Tensor) -> None:
        self.non_differentiable = tensors

    def set_materialize_grads(self, value: bool) -> None:
        self.materialize_grads = value

    @property
    def saved_tensors(self) -> tuple[Tensor | None, ...]:
        if self._in_jvp:
            return self.saved_for_forward
        if self.to_save:  # a recording lists the backward before the call is on the tape
            return self.to_save
        return tuple(None if saved is None else saved.unpack() for saved in self._saved)

    def _backward(self, grads: tuple[Tensor | None, ...]) -> tuple[Any, ...]:
        function = self._function
        backward = function.backward if function.vjp is Function.vjp else function.vjp
        results = _as_tuple(backward(self, *grads))
        count = len(self.needs_input_grad)
        return results[:count] if all(extra is None for extra in results[count:]) else results


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


class Function:
    """Subclass it with static `forward` and `backward` methods, and call `apply`."""

    generate_vmap_rule = False
    _context_class: type[FunctionCtx]

    def __init_subclass__(cls) -> None:
        cls._context_class = type(cls.__name__ + "Backward", (FunctionCtx,), {"_function": cls})

    def __call__(self, *args: object, **kwargs: object) -> None:
        raise RuntimeError("An autograd function is used through its class: call apply(), not an instance.")

    @staticmethod
    def forward(*args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError("You must implement the forward function for custom autograd.Function.")

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        raise NotImplementedError("setup_context is not implemented.")

    @staticmethod
    def backward(ctx: Any, *grad_outputs: Any) -> Any:
        raise NotImplementedError("You must implement either the backward or vjp method for your custom function.")

    vjp = backward

    @staticmethod
    def jvp(ctx: Any, *grad_inputs: Any) -> Any:
        raise NotImplementedError("You must implement the jvp function to use a custom function with forward mode AD.")

    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any:
        ctx = cls._context_class()
        ctx.needs_input_grad = tuple(isinstance(arg, Tensor) and arg.requires_grad for arg in args)
        levels = _autograd.current_level() + 1

        def run() -> Any:
            if cls.setup_context is Function.setup_context:
                return cls.forward(ctx, *args, **kwargs)
            output = cls.forward(*args, **kwargs)
            cls.setup_context(ctx, args, output)
            return output

        taped = torch.is_grad_enabled() and any(ctx.needs_input_grad)
        with torch.no_grad():
            output = _autograd.call_below_level(0, run) if levels else run()
        if not taped and not levels:
            return output

        raw = _as_tuple(output)
        tensors, ctx._saved = _autograd.attach(ctx, args, raw, ctx.dirty_tensors, ctx.non_differentiable, ctx.to_save)
        ctx.to_save = ctx.dirty_tensors = ()
        for level in range(levels):
            _push_tangents(ctx, level, args, tensors)
        results = tuple(value if tensor is None else tensor for value, tensor in zip(raw, tensors))
        return results if isinstance(output, tuple) else results[0]


def _push_tangents(ctx: FunctionCtx, level: int, args: tuple[Any, ...], outputs: tuple[Tensor | None, ...]) -> None:
    tangents = [_autograd.unpack_dual(arg, level)[1] if isinstance(arg, Tensor) else None for arg in args]
    if all(tangent is None for tangent in tangents):
        return
    if ctx.materialize_grads:
        tangents = [torch.zeros_like(x) if t is None and isinstance(x, Tensor) else t for x, t in zip(args, tangents)]

    ctx._in_jvp = True
    try:
        results = _autograd.call_below_level(level, lambda: ctx._function.jvp(ctx, *tangents))
    finally:
        ctx._in_jvp = False
    for output, tangent in zip(outputs, _as_tuple(results)):
        if output is not None and tangent is not None:
            _autograd.set_tangent(output, tangent, level)


class _Undifferentiable(Function):
    @staticmethod
    def forward(ctx: Any, value: Tensor) -> Tensor:
        return value

    @staticmethod
    def backward(ctx: Any, *grad_outputs: Any) -> Any:
        raise RuntimeError("trying to differentiate twice a function that was marked with @once_differentiable")


def once_differentiable(backward: Callable[..., Any]) -> Callable[..., Any]:
    """Mark a `backward` that cannot be differentiated in turn."""

    def wrapper(ctx: Any, *grads: Tensor | None) -> Any:
        with torch.no_grad():
            results = backward(ctx, *grads)
        if not torch.is_grad_enabled() or not any(grad is not None and grad.requires_grad for grad in grads):
            return results
        leaves = (None if result is None else result.detach().requires_grad_() for result in _as_tuple(results))
        return tuple(None if leaf is None else _Undifferentiable.apply(leaf) for leaf in leaves)

    return wrapper
