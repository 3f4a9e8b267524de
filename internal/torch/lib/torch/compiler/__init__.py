"""Compiling functions and modules, and steering the compiler."""

from __future__ import annotations

import sys

from torch import _C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Function = Callable[..., Any]

_BACKENDS = ("aot_eager", "eager", "inductor")
_MODES = (None, "default", "lite", "reduce-overhead", "max-autotune", "max-autotune-no-cudagraphs")

is_compiling = is_dynamo_compiling = _C._is_compiling


def _named_after(wrapper: Any, function: Any) -> Any:
    for name in ("__module__", "__name__", "__qualname__", "__doc__"):
        if hasattr(function, name):
            setattr(wrapper, name, getattr(function, name))
    wrapper.__wrapped__ = wrapper._torchdynamo_orig_callable = function
    return wrapper


def _is_module(value: object) -> bool:
    layers = sys.modules.get("torch.nn.modules.module")
    return layers is not None and isinstance(value, layers.Module)


def _check_choices(backend: object, mode: str | None, options: object) -> None:
    if callable(backend):
        raise NotImplementedError("torch.compile does not take a function as its backend: use 'inductor'")
    if backend is not None and backend not in _BACKENDS:
        from torch._dynamo.exc import InvalidBackend

        raise InvalidBackend(backend)
    if mode is not None and options is not None:
        raise RuntimeError("Either mode or options can be specified, but both can't be specified at the same time.")
    if mode not in _MODES:
        raise RuntimeError(f"Unrecognized mode={mode}, should be one of: {', '.join(filter(None, _MODES))}")


def compile(
    model: Function | None = None,
    *,
    fullgraph: bool = False,
    dynamic: bool | None = None,
    backend: str | Function | None = None,
    mode: str | None = None,
    options: dict[str, Any] | None = None,
    disable: bool = False,
) -> Any:
    """Gives a function or module that behaves like `model`, and runs its tensor operators as fused machine code.

    With `fullgraph`, a graph break raises `Unsupported`. Sizes and numbers become symbolic once they change,
    or with `dynamic` from the start (True) or never (False). Every backend and mode runs the same compiler.
    """
    _check_choices(backend, mode, options)
    if model is None:
        return lambda function: compile(function, fullgraph=fullgraph, dynamic=dynamic, disable=disable)
    if not callable(model):
        raise TypeError(f"torch.compile needs a function or a module, not {type(model).__name__!r}")
    if disable or is_compiling():
        return model

    from torch._dynamo import _host

    compiled = _C._compile(model, _host, fullgraph, dynamic)
    if _is_module(model):
        from torch._dynamo.eval_frame import OptimizedModule

        return OptimizedModule(model, compiled)
    return _named_after(compiled, model)


def reset() -> None:
    """Forgets everything that has been compiled."""
    _C._reset_compiled()


def disable(fn: Function | None = None, recursive: bool = True, *, reason: str | None = None) -> Any:
    """Gives a function that breaks the graph and runs eagerly, with all that it calls."""
    if fn is None:
        return lambda function: disable(function, recursive, reason=reason)
    why = "a call to a function under torch.compiler.disable" + (f" ({reason})" if reason else "")

    def uncompiled(*args: Any, **kwargs: Any) -> Any:
        return _C._call_uncompiled(why, fn, *args, **kwargs)

    if _is_module(fn):
        from torch._dynamo.eval_frame import OptimizedModule

        return OptimizedModule(fn, uncompiled)
    return _named_after(uncompiled, fn)


def allow_in_graph[F](fn: F) -> F:
    """Gives `fn` itself: capture follows all Python, so nothing needs to be allowed."""
    return fn


def assume_constant_result(fn: Function) -> Any:
    """Gives a function that runs while a graph is recorded, and whose result the graph keeps."""

    def constant(*args: Any, **kwargs: Any) -> Any:
        return _C._call_unrecorded(fn, *args, **kwargs)

    return _named_after(constant, fn)


def list_backends(exclude_tags: object = ("debug", "experimental")) -> list[str]:
    return ["inductor"] if exclude_tags else list(_BACKENDS)


def is_exporting() -> bool:
    return False


class set_stance:
    """Turns compiled functions off ("force_eager") or on ("default"): at once, for a block, or as a decorator."""

    def __init__(self, stance: str = "default") -> None:
        if stance not in ("default", "force_eager"):
            raise NotImplementedError(f"the stance {stance!r} is not implemented")
        self._stance = stance
        self._previous = _C._bypass_compiled(stance == "force_eager")

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        _C._bypass_compiled(self._previous)

    def __call__(self, fn: Function) -> Any:
        self.__exit__()

        def in_stance(*args: Any, **kwargs: Any) -> Any:
            with set_stance(self._stance):
                return fn(*args, **kwargs)

        return _named_after(in_stance, fn)
