"""Specialised containers. The less common ones load on first use, to keep start-up short."""

from __future__ import annotations

import sys
from operator import itemgetter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any, Self

_HOMES = {
    "deque": "_deque",
    "Counter": "_counter",
    "ChainMap": "_wrappers",
    "UserDict": "_wrappers",
    "UserList": "_wrappers",
    "UserString": "_wrappers",
}
__all__ = ["OrderedDict", "defaultdict", "namedtuple", *_HOMES]


def __getattr__(name: str) -> Any:
    if name == "abc":
        return __import__("collections.abc", fromlist=["Mapping"])
    if name not in _HOMES:
        raise AttributeError(f"module 'collections' has no attribute {name!r}")
    container = getattr(__import__(f"{__name__}.{_HOMES[name]}", fromlist=[name]), name)
    container.__module__ = __name__
    globals()[name] = container
    return container


class OrderedDict(dict["Any", "Any"]):
    """A dict whose order can be changed, and counts when two of them are compared."""

    def __init__(self, items: Any = (), /, **named: Any) -> None:
        if items != () or named:
            self.update(items, **named)

    def update(self, items: Any = (), /, **named: Any) -> None:
        for key, value in dict(items, **named).items():
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def move_to_end(self, key: Any, last: bool = True) -> None:
        moved = {key: dict.pop(self, key)}
        if not last:
            moved.update(dict.items(self))
            dict.clear(self)
        dict.update(self, moved)

    def popitem(self, last: bool = True) -> tuple[Any, Any]:
        if not self:
            raise KeyError("dictionary is empty")
        if last:
            return dict.popitem(self)
        key = next(dict.__iter__(self))
        return key, dict.pop(self, key)

    def copy(self) -> Self:
        return type(self)(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, OrderedDict):
            return dict.__eq__(self, other) and list(self) == list(other)
        return dict.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __or__(self, other: Any) -> Any:
        return type(self)({**self, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)({**other, **self}) if isinstance(other, dict) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict.__repr__(self) if self else ''})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), vars(self).copy() or None, None, iter(self.items())


class defaultdict(dict["Any", "Any"]):
    """A dict that makes the value of a missing key."""

    default_factory: Callable[[], Any] | None = None

    def __init__(self, factory: Callable[[], Any] | None = None, /, *items: Any, **named: Any) -> None:
        if factory is not None and not callable(factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = factory
        super().__init__(*items, **named)

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        self[key] = value = self.default_factory()
        return value

    def copy(self) -> Self:
        return type(self)(self.default_factory, self)

    __copy__ = copy

    def __or__(self, other: Any) -> Any:
        return type(self)(self.default_factory, {**self, **other}) if isinstance(other, dict) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict.__repr__(self)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.default_factory,), None, None, iter(self.items())


def _make(cls: Any, values: Iterable[Any]) -> Any:
    record = tuple.__new__(cls, values)
    if len(record) != len(cls._fields):
        raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(record)}")
    return record


def _replace(self: Any, /, **changes: Any) -> Any:
    record = self._make(map(changes.pop, self._fields, self))
    if changes:
        raise TypeError(f"Got unexpected field names: {list(changes)!r}")
    return record


def _asdict(self: Any) -> dict[str, Any]:
    return dict(zip(self._fields, self, strict=True))


def _record_repr(self: Any) -> str:
    fields = ", ".join(f"{name}={value!r}" for name, value in _asdict(self).items())
    return f"{type(self).__name__}({fields})"


def _name_fault(name: str) -> str | None:
    from keyword import iskeyword

    if not name.isidentifier():
        return f"Type names and field names must be valid identifiers: {name!r}"
    if iskeyword(name):
        return f"Type names and field names cannot be a keyword: {name!r}"
    return None


def _field_names(names: str | Iterable[str], rename: bool) -> tuple[str, ...]:
    fields: list[str] = []
    for name in names.replace(",", " ").split() if isinstance(names, str) else map(str, names):
        fault = _name_fault(name)
        if not fault and name.startswith("_"):
            fault = f"Field names cannot start with an underscore: {name!r}"
        if not fault and name in fields:
            fault = f"Encountered duplicate field name: {name!r}"
        if fault and not rename:
            raise ValueError(fault)
        fields.append(f"_{len(fields)}" if fault else name)
    return tuple(fields)


def _constructor(typename: str, fields: tuple[str, ...], defaults: tuple[Any, ...]) -> Any:
    """Compile __new__, so that it has a real signature and the usual errors."""
    listed = "".join(f"{name}, " for name in fields)
    scope: dict[str, Any] = {"_new": tuple.__new__}
    exec(f"def __new__(_cls, {listed}): return _new(_cls, ({listed}))", scope)
    constructor = scope["__new__"]
    constructor.__qualname__ = f"{typename}.__new__"
    constructor.__defaults__ = defaults or None
    return constructor


def namedtuple(
    typename: str,
    field_names: str | Iterable[str],
    *,
    rename: bool = False,
    defaults: Iterable[Any] | None = None,
    module: str | None = None,
) -> type:
    """Make a tuple class whose items have names."""
    if fault := _name_fault(typename):
        raise ValueError(fault)
    fields = _field_names(field_names, rename)
    values = tuple(defaults or ())
    if len(values) > len(fields):
        raise TypeError("Got more default values than field names")
    getters: Mapping[str, Any] = {name: property(itemgetter(index)) for index, name in enumerate(fields)}
    members = {
        "__doc__": f"{typename}({', '.join(fields)})",
        "__module__": module or sys._getframe(1).f_globals.get("__name__", "__main__"),
        "__slots__": (),
        "__match_args__": fields,
        "__new__": _constructor(typename, fields, values),
        "__repr__": _record_repr,
        "__getnewargs__": lambda self: tuple(self),
        "__replace__": _replace,
        "_fields": fields,
        "_field_defaults": dict(zip(fields[len(fields) - len(values) :], values, strict=True)),
        "_make": classmethod(_make),
        "_replace": _replace,
        "_asdict": _asdict,
    }
    return type(typename, (tuple,), {**members, **getters})
