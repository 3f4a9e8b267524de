"""The names of symbolic tracing. Libraries mention them, but graphs come from `torch.compile` only."""

from __future__ import annotations

from typing import Any, NoReturn


def is_fx_tracing() -> bool:
    return False


is_fx_symbolic_tracing = is_fx_tracing


def wrap(fn_or_name: Any) -> Any:
    """Marks a function that symbolic tracing would not enter."""
    return fn_or_name


class Proxy:
    """No value is one."""


class Tracer:
    def trace(self, root: Any, concrete_args: Any = None) -> NoReturn:
        raise NotImplementedError(
            "torch.fx.symbolic_trace is not implemented: torch.compile(model, backend=f) gives f a GraphModule"
        )
