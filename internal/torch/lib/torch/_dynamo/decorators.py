"""Controls of what capture does with one function. PyTorch defines the imported ones here too."""

from __future__ import annotations

from typing import Any

from torch import _C
from torch._dynamo import _host
from torch._dynamo import allow_in_graph as allow_in_graph
from torch._dynamo import assume_constant_result as assume_constant_result
from torch._dynamo import disable as disable
from torch._dynamo import graph_break as graph_break
from torch._dynamo import mark_dynamic as mark_dynamic
from torch._dynamo import mark_static as mark_static
from torch._dynamo import mark_static_address as mark_static_address
from torch._dynamo import mark_unbacked as mark_unbacked
from torch._dynamo import maybe_mark_dynamic as maybe_mark_dynamic
from torch.compiler import _named_after, set_stance


def _add(functions: list[object], fn: Any) -> Any:
    if isinstance(fn, (list, tuple)):
        return [_add(functions, each) for each in fn]
    if not callable(fn):
        raise AssertionError(f"Expected a callable, not {type(fn).__name__!r}")
    functions.append(fn)
    return fn


def disallow_in_graph(fn: Any) -> Any:
    """Makes each call of `fn` a break, in graphs that are recorded from now on."""
    return _add(_host.disallowed, fn)


def forbid_in_graph(fn: Any) -> Any:
    """Makes a call of `fn` an AssertionError, in graphs that are recorded from now on."""
    return _add(_host.forbidden, fn)


def nonstrict_trace(traceable_fn: Any) -> Any:
    """Gives the function itself, which capture follows like any other."""
    return traceable_fn


def dont_skip_tracing(fn: Any = None) -> Any:
    """A decorator that changes nothing: capture skips no function."""
    return dont_skip_tracing if fn is None else fn


def run(fn: Any = None) -> Any:
    """Gives a function that uses the graphs which `fn` already has, and runs eagerly where none serves."""
    if fn is None:
        return run

    def without_compiling(*args: Any, **kwargs: Any) -> Any:
        if _C._is_inside_compiled():
            return fn(*args, **kwargs)
        code = getattr(fn, "__code__", None)
        options = code and _host.options_by_code.get(code)
        with set_stance("eager_on_recompile"):
            return (_C._compile(fn, _host, *options) if options else fn)(*args, **kwargs)

    return _named_after(without_compiling, fn)
