"""Calling a module that has hooks."""

from __future__ import annotations

from collections import OrderedDict

import torch
from torch import Tensor
from torch.nn.modules.module import Module
from torch.utils.hooks import RemovableHandle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from torch.nn.modules.module import Hook

# Holds the hooks that apply to every module.
_everyone = Module()


def add(module: Module, table: str, hook: Hook, prepend: bool, marks: dict[str, bool]) -> RemovableHandle:
    """Puts a hook in a table, and its key in the tables of the marks that are true."""
    hooks: OrderedDict[int, Hook] = getattr(module, table)
    marked = [getattr(module, mark) for mark, wanted in marks.items() if wanted]
    handle = RemovableHandle(hooks, extra_dict=marked)
    hooks[handle.id] = hook
    if prepend:
        hooks.move_to_end(handle.id, last=False)
    for keys in marked:
        keys[handle.id] = True
    return handle


def _for_everyone() -> Module:
    Module._intercepted = True
    return _everyone


def register_module_forward_pre_hook(hook: Hook) -> RemovableHandle:
    return _for_everyone().register_forward_pre_hook(hook)


def register_module_forward_hook(
    hook: Hook, *, with_kwargs: bool = False, always_call: bool = False
) -> RemovableHandle:
    return _for_everyone().register_forward_hook(hook, with_kwargs=with_kwargs, always_call=always_call)


def register_module_full_backward_pre_hook(hook: Hook) -> RemovableHandle:
    return _for_everyone().register_full_backward_pre_hook(hook)


def register_module_full_backward_hook(hook: Hook) -> RemovableHandle:
    return _for_everyone().register_full_backward_hook(hook)


def _table(module: Module, name: str) -> dict[int, Any]:
    """A copy, since a hook may remove itself."""
    return {**vars(_everyone).get(name, {}), **vars(module).get(name, {})}


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def call(module: Module, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    pending = _table(module, "_forward_hooks")
    output = None
    try:
        args, kwargs = _before_forward(module, args, kwargs)
        backward = _BackwardHooks(module)
        args = backward.watch_inputs(args)
        output = module.forward(*args, **kwargs)
        pending = _table(module, "_forward_hooks")
        for key in list(pending):
            output = _after_forward(module, key, pending.pop(key), args, kwargs, output)
    except Exception:
        for key in _table(module, "_forward_hooks_always_called"):
            if key in pending:
                _after_forward(module, key, pending[key], args, kwargs, output)
        raise
    return backward.watch_outputs(output)


def _before_forward(module: Module, args: Any, kwargs: Any) -> tuple[Any, Any]:
    for key, hook in _table(module, "_forward_pre_hooks").items():
        if key not in _table(module, "_forward_pre_hooks_with_kwargs"):
            changed = hook(module, args)
            args = args if changed is None else _as_tuple(changed)
        elif (changed := hook(module, args, kwargs)) is not None:
            if not isinstance(changed, tuple) or len(changed) != 2:
                raise RuntimeError(
                    f"forward pre-hook must return None or a tuple of (args, kwargs), but got {changed}."
                )
            args, kwargs = changed
    return args, kwargs


def _after_forward(module: Module, key: int, hook: Hook, args: Any, kwargs: Any, output: Any) -> Any:
    with_kwargs = key in _table(module, "_forward_hooks_with_kwargs")
    changed = hook(module, args, kwargs, output) if with_kwargs else hook(module, args, output)
    return output if changed is None else changed


class _BackwardHooks:
    """Shows the gradients of one call's arguments and results to the module's backward hooks."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.before = list(_table(module, "_backward_pre_hooks").values())
        self.after = list(_table(module, "_backward_hooks").values())
        self.active = bool(self.before or self.after) and torch.is_grad_enabled()
        self.inputs: tuple[Any, ...] = ()
        self.grad_outputs: tuple[Any, ...] = ()

    def watch_inputs(self, args: tuple[Any, ...]) -> tuple[Any, ...]:
        self.inputs = tuple(_needs_grad(arg) for arg in args) if self.active else ()
        return _watch(args, self._on_inputs) if self.active else args

    def watch_outputs(self, output: Any) -> Any:
        if not self.active:
            return output
        watched = _watch(_as_tuple(output), self._on_outputs)
        return watched if isinstance(output, tuple) else watched[0]

    def _on_outputs(self, grads: tuple[Any, ...]) -> tuple[Any, ...]:
        self.grad_outputs = self._run(self.before, grads)
        if not any(self.inputs):
            self._on_inputs((None,) * len(self.inputs))
        return self.grad_outputs

    def _on_inputs(self, grads: tuple[Any, ...]) -> tuple[Any, ...]:
        return self._run(self.after, grads, self.grad_outputs)

    def _run(self, hooks: list[Hook], grads: tuple[Any, ...], *context: Any) -> tuple[Any, ...]:
        for hook in hooks:
            changed = hook(self.module, grads, *context)
            if changed is not None and len(changed) != len(grads):
                raise RuntimeError(f"Backward hook returned {len(changed)} gradients, but expected {len(grads)}")
            grads = grads if changed is None else tuple(changed)
        return grads


def _needs_grad(value: Any) -> bool:
    return isinstance(value, Tensor) and value.requires_grad


def _watch(values: tuple[Any, ...], on_gradients: Hook) -> tuple[Any, ...]:
    """Routes the tensors through one autograd node, so that their gradients arrive together."""
    places = [place for place, value in enumerate(values) if _needs_grad(value)]
    if not places:
        return values

    def spread(tensors: Any, others: Any) -> tuple[Any, ...]:
        placed = dict(zip(places, tensors))
        return tuple(placed.get(place, other) for place, other in enumerate(others))

    class BackwardHookFunction(torch.autograd.Function):
        @staticmethod
        def forward(ctx: Any, *tensors: Tensor) -> Any:
            return tensors

        @staticmethod
        def backward(ctx: Any, *grads: Tensor) -> Any:
            changed = on_gradients(spread(grads, [None] * len(values)))
            return tuple(changed[place] for place in places)

    return spread(BackwardHookFunction.apply(*[values[place] for place in places]), values)
