"""Pickles a program's objects for another process, with the functions and classes that it could not import.

A function is kept as its file's source, which is compiled but not run. What it refers to is filled in after all else
has been made, so functions may refer to each other and to their classes.
"""

from __future__ import annotations

import collections
import dataclasses
import importlib
import io
import linecache
import pickle
import sys
from collections.abc import Iterator
from functools import cache, reduce
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from torch import _C
from torch._ops import OpOverload, OpOverloadPacket, ops

_HEADER = b"magneto record 1\n"
# A class makes these for itself.
_DERIVED = ("__dict__", "__weakref__", "_abc_impl", "__abstractmethods__", "_context_class")
# And `dataclass` makes these.
_GENERATED = "init repr eq hash setattr delattr replace dataclass_fields dataclass_params"

Fill = tuple[Any, dict[str, Any], dict[str, Any]]


def save(value: Any, path: str) -> None:
    data = io.BytesIO()
    pickle.dump([str(folder) for folder in sys.path], data)
    _Pickler(data).dump((value, _Rest()))
    with open(path, "wb") as file:
        file.write(_HEADER + data.getvalue())


def load(path: str) -> Any:
    """Like any pickle, a record runs code when it is loaded."""
    with open(path, "rb") as file:
        if file.read(len(_HEADER)) != _HEADER:
            raise ValueError(f"{path} is not a record of Magneto's, version 1")
        sys.path += [folder for folder in pickle.load(file) if folder not in sys.path]
        return pickle.load(file)[0]


class _Rest:
    """Stands for the references that are still to be filled in when the pickler gets here."""


class _Pickler(pickle.Pickler):
    def __init__(self, file: Any) -> None:
        super().__init__(file)
        self._pending: list[Fill] = []
        self._namespaces: dict[int, dict[str, Any]] = {}
        self._sources: dict[str, str] = {}

    def reducer_override(self, obj: Any) -> Any:
        kind = type(obj)
        if kind is _Rest:
            fills, self._pending = self._pending, []
            return _fill, (fills, _Rest() if fills else None)
        if kind is _C._CompiledFunction:
            return _same, (obj.__wrapped__,)
        if isinstance(obj, ModuleType):
            return importlib.import_module, (obj.__name__,)
        if isinstance(obj, (OpOverload, OpOverloadPacket, type(ops.aten))):
            return _find_operator, (obj.name if isinstance(obj, type(ops.aten)) else str(obj),)
        if kind in (staticmethod, classmethod):
            return kind, (obj.__func__,)
        if kind is property:
            return kind, (obj.fget, obj.fset, obj.fdel)
        if kind is CellType:
            if _is_filled(obj):
                self._pending.append((obj, {"cell_contents": obj.cell_contents}, {}))
            return _make_cell, ()
        if kind is FunctionType and not _is_importable(obj):
            return self._function(obj)
        if isinstance(obj, type) and (obj.__module__ == "__main__" or "<locals>" in obj.__qualname__):
            return _class(obj)
        return NotImplemented

    def _function(self, function: FunctionType) -> Any:
        code, home = function.__code__, function.__globals__
        source = self._sources.setdefault(code.co_filename, "".join(linecache.getlines(code.co_filename)))
        if not source:
            raise pickle.PicklingError(f"the source of {function.__qualname__} is not in a file")

        used = {name: home[name] for inner in _codes(code) for name in inner.co_names if name in home}
        names = ("__defaults__", "__kwdefaults__", "__name__", "__qualname__")
        self._pending.append((function, {name: getattr(function, name) for name in names} | vars(function), used))
        namespace = self._namespaces.setdefault(id(home), {"__name__": home.get("__name__")})
        return _make_function, (source, code.co_filename, _mark(code), namespace, function.__closure__)


def _is_filled(cell: CellType) -> bool:
    try:
        return hasattr(cell, "cell_contents")
    except ValueError:
        return False


def _is_importable(function: FunctionType) -> bool:
    found: Any = sys.modules.get(function.__module__) if function.__module__ != "__main__" else None
    for name in function.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is function


def _class(kind: Any) -> Any:
    bases, derived = kind.__bases__, (*_DERIVED, *vars(kind).get("__slots__", ()))
    members = {name: value for name, value in vars(kind).items() if name not in derived}
    options = None
    if tuple in bases and "_fields" in members:
        return collections.namedtuple, (kind.__name__, kind._fields)
    if "__dataclass_params__" in vars(kind):
        options = {name: getattr(kind.__dataclass_params__, name) for name in ("eq", "frozen")}
        generated = [f"__{name}__" for name in _GENERATED.split()]
        members = {name: value for name, value in members.items() if name not in generated}
    return _make_class, (type(kind), kind.__name__, bases, members, options)


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _mark(code: CodeType) -> str:
    """Tells a function's code from the others in its file, also from a lambda on the same line."""
    constants = [constant for constant in code.co_consts if not isinstance(constant, (CodeType, frozenset))]
    return repr((code.co_qualname, code.co_firstlineno, code.co_varnames, code.co_names, constants))


@cache
def _compiled(source: str, filename: str) -> dict[str, CodeType]:
    linecache.cache[filename] = source.splitlines(keepends=True)  # type: ignore[assignment]
    return {_mark(code): code for code in _codes(compile(source, filename, "exec"))}


def _make_function(source: str, filename: str, mark: str, namespace: dict[str, Any], closure: Any) -> FunctionType:
    code = _compiled(source, filename)[mark]
    return FunctionType(code, namespace, code.co_name, None, closure)


def _make_class(metaclass: Any, name: str, bases: Any, members: dict[str, Any], options: Any) -> Any:
    made = metaclass(name, bases, members)
    return made if options is None else dataclasses.dataclass(made, **options)


def _find_operator(path: str) -> Any:
    return reduce(getattr, path.split("."), ops)


def _make_cell() -> CellType:
    return CellType()


def _same(value: Any) -> Any:
    return value


def _fill(fills: list[Fill], rest: None) -> None:
    for target, attributes, used in fills:
        for name, value in attributes.items():
            setattr(target, name, value)
        if used:
            target.__globals__.update(used)
