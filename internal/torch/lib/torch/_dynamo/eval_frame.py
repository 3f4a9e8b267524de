"""The module that `torch.compile` makes of a module."""

from __future__ import annotations

from torch.nn.modules.module import Module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class OptimizedModule(Module):
    """Calls the compiled form of `_orig_mod`, and leaves all attributes and state to it."""

    def __init__(self, module: Any, compiled: Callable[..., Any]) -> None:
        super().__init__()
        del vars(self)["training"]
        self._modules["_orig_mod"] = module
        vars(self).update(_orig_mod=module, forward=compiled)

    def __getattr__(self, name: str) -> Any:
        if name == "_orig_mod":
            return super().__getattr__(name)
        return getattr(self._orig_mod, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in vars(self) or hasattr(type(self), name):
            super().__setattr__(name, value)
        else:
            setattr(self._orig_mod, name, value)

    def __delattr__(self, name: str) -> None:
        delattr(self._orig_mod, name)

    def __dir__(self) -> list[str]:
        return sorted({*dir(self._orig_mod), *super().__dir__()})

    def __reduce__(self) -> tuple[Any, ...]:
        from torch.compiler import compile

        return compile, (self._orig_mod,)
