"""The controls of graph capture, under the names that PyTorch gives them."""

from __future__ import annotations

import sys

from torch import _C, Tensor
from torch._dynamo import config as config
from torch.compiler import allow_in_graph as allow_in_graph
from torch.compiler import assume_constant_result as assume_constant_result
from torch.compiler import compile as _compile
from torch.compiler import disable as disable
from torch.compiler import is_compiling as is_compiling
from torch.compiler import list_backends as list_backends
from torch.compiler import reset as reset
from torch.compiler import set_stance as set_stance
from torch.compiler import substitute_in_graph as substitute_in_graph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


_HOMES = {
    "OptimizedModule": "eval_frame",
    "disallow_in_graph": "decorators",
    "dont_skip_tracing": "decorators",
    "explain": "_journal",
    "forbid_in_graph": "decorators",
    "lookup_backend": "backends",
    "nonstrict_trace": "decorators",
    "register_backend": "backends",
    "replay": "_replay",
    "run": "decorators",
}
_SUBMODULES = ("_by_value", "backends", "decorators", "eval_frame", "exc", "profiler", "testing", "utils")


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(_submodule(_HOMES[name]), name)
    if name not in _SUBMODULES:
        raise AttributeError(f"module 'torch._dynamo' has no attribute {name!r}")
    return _submodule(name)


def _submodule(name: str) -> Any:
    __import__(f"{__name__}.{name}")
    return sys.modules[f"{__name__}.{name}"]


def optimize(backend: Any = "inductor", *, nopython: bool = False, **options: Any) -> Any:
    """The older spelling of `torch.compile` as a decorator."""
    return _compile(backend=backend, fullgraph=nopython, **options)


def optimize_assert(backend: Any, **options: Any) -> Any:
    return optimize(backend, nopython=True, **options)


def is_dynamo_supported() -> bool:
    return True


is_inductor_supported = is_dynamo_supported
patch_dynamo_config = config.patch


class error_on_graph_break(config.patch):
    """Makes the graph breaks in a block or a function errors, or allows them again. `fullgraph=True` overrides it."""

    def __init__(self, error_on_graph_break: bool) -> None:
        super().__init__()
        self._forbids = bool(error_on_graph_break)

    def __enter__(self) -> None:
        self._saved.append({"_forbids_breaks": config._forbids_breaks})
        config._store({"_forbids_breaks": self._forbids})


def graph_break(msg: str = "") -> None:
    """Ends the graph here."""
    _C._call_uncompiled(f"a call to torch._dynamo.graph_break({msg and repr(msg)})", tuple)


def _mark(tensor: Tensor, attribute: str, dims: int | Iterable[int]) -> None:
    marked = tensor.__dict__.setdefault(attribute, set())
    marked.update(range(tensor.dim())[dim] for dim in ([dims] if isinstance(dims, int) else dims))


def maybe_mark_dynamic(t: Tensor, index: int | Iterable[int], **hints: object) -> None:
    """Makes a size symbolic from the first call."""
    _mark(t, "_dynamo_dynamic_indices", index)


mark_unbacked = maybe_mark_dynamic


def mark_dynamic(t: Tensor, index: int | Iterable[int], *, min: int | None = None, max: int | None = None) -> None:
    """The same, but it is an error for the program to force the size, or for the size to be out of bounds."""
    dims = [index] if isinstance(index, int) else list(index)
    for size in (t.size(dim) for dim in dims):
        if (min is not None and size < min) or (max is not None and size > max):
            from torch._dynamo.exc import ConstraintViolationError

            raise ConstraintViolationError(f"{size} not in range [{min}, {max}]")
    maybe_mark_dynamic(t, dims)
    _mark(t, "_dynamo_required_indices", dims)


def mark_static_address(t: Tensor, guard: bool = False) -> None:
    """Nothing depends on a tensor's address."""


def mark_static(t: Tensor, index: int | Iterable[int] | None = None) -> None:
    """Keeps a size, or all of them, from ever becoming symbolic."""
    _mark(t, "_dynamo_static_indices", range(t.dim()) if index is None else index)
