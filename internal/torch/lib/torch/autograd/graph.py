"""The nodes of the tape, and hooks on the tensors that they save."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from torch import Tensor
from torch._C import _autograd

Grads = tuple[Tensor | None, ...]


class HookHandle:
    """Removes a hook when asked, or at the end of a `with` block."""

    def __init__(self, remove: Callable[[], None]) -> None:
        self.remove = remove

    def __enter__(self) -> HookHandle:
        return self

    def __exit__(self, *exception: object) -> None:
        self.remove()


class Node(_autograd.Node):
    """One operation on the tape: a `grad_fn`."""

    def name(self) -> str:
        return type(self).__name__

    def register_hook(self, hook: Callable[[Grads, Grads], Grads | None]) -> HookHandle:
        return HookHandle(_autograd.add_hook(self, "post", lambda grads, outputs: hook(grads, outputs) or grads))

    def register_prehook(self, hook: Callable[[Grads], Grads | None]) -> HookHandle:
        return HookHandle(_autograd.add_hook(self, "pre", lambda grads, outputs: hook(grads) or grads))

    def __repr__(self) -> str:
        return f"<{self.name()} object at {id(self):#x}>"


_node_classes: dict[str, type] = {}


def _node_class(name: str) -> type:
    if name not in _node_classes:
        _node_classes[name] = type(name, (Node,), {"__module__": "builtins"})
    return _node_classes[name]


class saved_tensors_hooks:
    """Stores each tensor that is saved for backward as `pack_hook(tensor)`, and reads it with `unpack_hook`."""

    def __init__(self, pack_hook: Callable[[Tensor], Any], unpack_hook: Callable[[Any], Tensor]) -> None:
        self.pack_hook = pack_hook
        self.unpack_hook = unpack_hook

    def __enter__(self) -> None:
        _autograd.push_saved(self.pack_hook, self.unpack_hook)

    def __exit__(self, *exception: object) -> None:
        _autograd.pop_saved()


class save_on_cpu(saved_tensors_hooks):
    def __init__(self, pin_memory: bool = False, device_type: str = "cuda") -> None:
        super().__init__(Tensor.detach, lambda tensor: tensor)
