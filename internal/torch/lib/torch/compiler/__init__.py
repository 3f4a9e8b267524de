"""Compiling functions and modules, and steering the compiler."""

from __future__ import annotations

import sys

from torch import _C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Function = Callable[..., Any]

_BUILT_IN = ("aot_eager", "eager", "inductor")
_STANCES = (
    "default",
    "force_eager",
    "eager_on_recompile",
    "fail_on_recompile",
    "eager_then_compile",
    "aot_eager_then_compile",
)
_MODES = (None, "default", "lite", "reduce-overhead", "max-autotune", "max-autotune-no-cudagraphs")

is_compiling = is_dynamo_compiling = _C._is_compiling


def __getattr__(name: str) -> Any:
    if name != "config":
        raise AttributeError(f"module 'torch.compiler' has no attribute {name!r}")
    from torch._dynamo import config

    return config


def _named_after(wrapper: Any, function: Any) -> Any:
    for name in ("__module__", "__name__", "__qualname__", "__doc__"):
        if hasattr(function, name):
            setattr(wrapper, name, getattr(function, name))
    wrapper.__wrapped__ = wrapper._torchdynamo_orig_callable = function
    return wrapper


def _is_module(value: object) -> bool:
    layers = sys.modules.get("torch.nn.modules.module")
    return layers is not None and isinstance(value, layers.Module)


def _resolve(backend: Any) -> Any:
    if backend is None or backend in _BUILT_IN:
        return backend
    from torch._dynamo.backends import resolve

    return resolve(backend)


def _configured(backend: Any, mode: str | None, options: dict[str, Any] | None) -> Any:
    """Gives a built-in back end's name, or a function that has been told the mode or the options."""
    if mode is not None and options is not None:
        raise RuntimeError("Either mode or options can be specified, but both can't be specified at the same time.")
    if not callable(backend):
        if mode not in _MODES:
            raise RuntimeError(f"Unrecognized mode={mode}, should be one of: {', '.join(filter(None, _MODES))}")
        return backend
    extras = {"options": options} if options else {} if mode in (None, "default") else {"mode": mode}
    return _named_after(lambda module, inputs: backend(module, inputs, **extras), backend) if extras else backend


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
    or with `dynamic` from the start (True) or never (False). A backend is a name from `list_backends`, or a function
    of a GraphModule and example inputs that gives what to run instead. Only such a function uses `mode` or `options`.
    """
    backend = _configured(_resolve(backend) or "inductor", mode, options)
    if model is None:
        return lambda function: compile(
            function, fullgraph=fullgraph, dynamic=dynamic, backend=backend, disable=disable
        )
    if not callable(model):
        raise TypeError(f"torch.compile needs a function or a module, not {type(model).__name__!r}")
    if disable or is_compiling():
        return model

    from torch._dynamo import _host

    compiled = _C._compile(model, _host, backend, fullgraph, dynamic)
    if _is_module(model):
        from torch._dynamo.eval_frame import OptimizedModule

        return OptimizedModule(model, compiled)
    _host.options_by_code[getattr(model, "__code__", None)] = backend, fullgraph, dynamic
    return _named_after(compiled, model)


def reset() -> None:
    """Forgets everything that has been compiled."""
    from torch._dynamo import _host

    _host.reset()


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


def allow_in_graph(fn: Any) -> Any:
    """Gives `fn` itself. Capture follows all Python, so this only undoes `disallow_in_graph`."""
    if (host := sys.modules.get("torch._dynamo._host")) and host.disallowed and not is_compiling():
        allowed = fn if isinstance(fn, (list, tuple)) else [fn]
        host.disallowed[:] = [function for function in host.disallowed if function not in allowed]
    return fn


def assume_constant_result(fn: Function) -> Any:
    """Gives a function that runs while a graph is recorded, and whose result the graph keeps."""

    def constant(*args: Any, **kwargs: Any) -> Any:
        return _C._call_unrecorded(fn, *args, **kwargs)

    return _named_after(constant, fn)


def list_backends(exclude_tags: Any = ("debug", "experimental")) -> list[str]:
    from torch._dynamo import backends

    return backends.list_backends(exclude_tags)


def substitute_in_graph(original_fn: Function, **options: object) -> Function:
    """A decorator that changes nothing: capture follows the original itself."""
    return allow_in_graph


def cudagraph_mark_step_begin() -> None:
    """There are no CUDA graphs."""


def is_exporting() -> bool:
    return False


class set_stance:
    """Changes what all compiled functions do: at once, for a block, or as a decorator.

    "force_eager" runs them eagerly. A call that no graph serves runs eagerly under "eager_on_recompile", raises under
    "fail_on_recompile", and under "eager_then_compile" only shows its sizes the first time.
    """

    def __init__(
        self, stance: str = "default", *, skip_guard_eval_unsafe: bool = False, force_backend: Any = None
    ) -> None:
        if stance not in _STANCES:
            raise RuntimeError(f"invalid torch.compile stance '{stance}': it must be one of {', '.join(_STANCES)}")
        if force_backend is not None and stance != "default":
            raise RuntimeError("non-default stance cannot have force_backend set")
        if _C._is_inside_compiled():
            raise RuntimeError("Attempt to trace forbidden callable set_stance in a torch.compile region")
        from torch._dynamo._host import take_stance

        self._take, self._stance = take_stance, (stance, _resolve(force_backend))
        self._previous = take_stance(*self._stance)

    def __enter__(self) -> None:
        self._take(*self._stance)

    def __exit__(self, *exception: object) -> None:
        self._take(*self._previous)

    def __call__(self, fn: Function) -> Any:
        self.__exit__()

        def in_stance(*args: Any, **kwargs: Any) -> Any:
            with set_stance(self._stance[0], force_backend=self._stance[1]):
                return fn(*args, **kwargs)

        return _named_after(in_stance, fn)
