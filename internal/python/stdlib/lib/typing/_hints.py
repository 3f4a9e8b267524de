"""Evaluation of annotations."""

from __future__ import annotations

import sys
from typing import Any

from ._forms import (
    Alias,
    Annotated,
    ForwardRef,
    LiteralAlias,
    NativeAlias,
    NativeUnion,
    NotRequired,
    ReadOnly,
    Required,
    as_hint,
    get_origin,
)


class _Evaluator:
    """Replaces the strings in a hint with the types that they name."""

    def __init__(self, owner: Any, outer: dict[str, Any], inner: Any, extras: bool) -> None:
        self.outer = outer
        self.inner = {parameter.__name__: parameter for parameter in getattr(owner, "__type_params__", ())}
        self.inner.update(inner)
        self.extras = extras

    def annotations(self, hints: dict[str, Any]) -> dict[str, Any]:
        return {name: self.evaluate(as_hint(hint), ()) for name, hint in hints.items()}

    def evaluate(self, hint: Any, open_names: tuple[str, ...]) -> Any:
        if isinstance(hint, ForwardRef) and (text := hint.__forward_arg__) not in open_names:
            source = f"({text},)[0]" if text.startswith("*") else text
            return self.evaluate(as_hint(eval(source, self.outer, self.inner)), (*open_names, text))
        if not isinstance(hint, (Alias, NativeAlias, NativeUnion)) or isinstance(hint, LiteralAlias):
            return hint
        written = [ForwardRef(arg) if isinstance(arg, str) else arg for arg in hint.__args__]
        arguments = tuple(self.evaluate(arg, open_names) for arg in written)
        if not self.extras and get_origin(hint) in (Annotated, Required, NotRequired, ReadOnly):
            return arguments[0]
        return hint if arguments == hint.__args__ else _rebuild(hint, arguments)


def _rebuild(hint: Any, arguments: tuple[Any, ...]) -> Any:
    if isinstance(hint, Alias):
        return hint.copy_with(arguments)
    if isinstance(hint, NativeAlias):
        return type(hint)(hint.__origin__, arguments)
    union = arguments[0]
    for member in arguments[1:]:
        union |= member
    return union


def get_type_hints(obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False) -> dict[str, Any]:
    """Return the annotations of a function, a class or a module, with forward references resolved."""
    if getattr(obj, "__no_type_check__", False):
        return {}
    if isinstance(obj, type):
        hints: dict[str, Any] = {}
        for base in reversed(obj.__mro__):
            outer = getattr(sys.modules.get(base.__module__), "__dict__", {}) if globalns is None else globalns
            inner = {name: value for name, value in vars(base).items() if name not in outer}
            own = vars(base).get("__annotations__")
            if isinstance(own, dict):
                hints |= _Evaluator(base, outer, inner if localns is None else localns, include_extras).annotations(own)
        return hints

    is_module = isinstance(obj, type(sys))
    if not (hasattr(obj, "__annotations__") or is_module or callable(obj)):
        raise TypeError(f"{obj!r} is not a module, class, method, or function.")
    if globalns is None:
        source = obj
        while hasattr(source, "__wrapped__"):
            source = source.__wrapped__
        globalns = vars(obj) if is_module else getattr(source, "__globals__", {})
    return _Evaluator(obj, globalns, localns or {}, include_extras).annotations(getattr(obj, "__annotations__", {}))
