"""Bases that change what a class statement means: Protocol, NamedTuple and TypedDict."""

from __future__ import annotations

import sys
from abc import ABCMeta, abstractmethod
from typing import Any

from ._forms import (
    Annotated,
    Generic,
    NativeAlias,
    NotRequired,
    ReadOnly,
    Required,
    as_hint,
    get_args,
    get_origin,
)

# What every class body may hold, whatever its author wrote.
_BOOKKEEPING = frozenset(
    f"__{name}__"
    for name in """
        abstractmethods annotations class_getitem classcell dict doc final init match_args module new orig_bases
        parameters qualname slots subclasshook type_params weakref
    """.split()
) | {"_abc_registry", "_is_protocol", "_is_runtime_protocol"}


def _caller_module() -> str:
    return str(sys._getframe(2).f_globals.get("__name__", "__main__"))


class _ProtocolMeta(ABCMeta):
    _is_protocol = _is_runtime_protocol = False

    def __call__(cls, /, *args: Any, **keywords: Any) -> Any:
        if cls._is_protocol:
            raise TypeError("Protocols cannot be instantiated")
        return super().__call__(*args, **keywords)

    def _provided_by(cls, candidate: Any) -> bool:
        if not cls._is_protocol:
            return False
        if not cls._is_runtime_protocol:
            raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")
        return all(
            hasattr(candidate, name) and (getattr(candidate, name) is not None or not callable(getattr(cls, name, 0)))
            for name in get_protocol_members(cls)
        )

    def __instancecheck__(cls, instance: Any) -> bool:
        return ABCMeta.__subclasscheck__(cls, type(instance)) or cls._provided_by(instance)

    def __subclasscheck__(cls, subclass: Any) -> bool:
        return super().__subclasscheck__(subclass) or cls._provided_by(subclass)


class Protocol(Generic, metaclass=_ProtocolMeta):
    """The base of classes that describe an interface."""

    __module__ = "typing"
    __slots__ = ()

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        cls._is_protocol = Protocol in cls.__bases__


def is_protocol(tp: Any, /) -> bool:
    return isinstance(tp, _ProtocolMeta) and tp._is_protocol


def get_protocol_members(tp: Any, /) -> frozenset[str]:
    if not is_protocol(tp):
        raise TypeError(f"{tp!r} is not a Protocol")
    spaces = [vars(base) for base in tp.__mro__ if base not in (Protocol, Generic, object)]
    return frozenset(name for space in spaces for name in (*space, *space.get("__annotations__", ()))) - _BOOKKEEPING


def runtime_checkable(cls: Any) -> Any:
    if not is_protocol(cls):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    return cls


def _supports(name: str) -> Any:
    members = {f"__{name.lower()}__": abstractmethod(lambda self: None), "__class_getitem__": classmethod(NativeAlias)}
    return runtime_checkable(_ProtocolMeta(f"Supports{name}", (Protocol,), members))


SupportsAbs = _supports("Abs")
SupportsBytes = _supports("Bytes")
SupportsComplex = _supports("Complex")
SupportsFloat = _supports("Float")
SupportsIndex = _supports("Index")
SupportsInt = _supports("Int")
SupportsRound = _supports("Round")


class IO:
    """The type of open files."""

    __class_getitem__: Any = classmethod(NativeAlias)


class BinaryIO(IO):
    pass


class TextIO(IO):
    pass


class _Template:
    """Both a base, whose subclasses come from a metaclass, and a function that makes such a class."""

    def __init__(self, name: str, meta: type) -> None:
        self.__name__ = name
        self._meta = meta
        self._base: type = type.__new__(meta, name, (), {})

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type, ...]:
        return (self._base,)

    def __call__(self, name: str, fields: Any = (), /, **options: Any) -> Any:
        namespace = {"__annotations__": dict(fields), "__module__": _caller_module()}
        return self._meta(name, (self._base,), namespace, **options)


class _NamedTupleMeta(type):
    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        from collections import namedtuple

        hints = {field: as_hint(hint) for field, hint in namespace.get("__annotations__", {}).items()}
        defaulted: list[str] = []
        for field in hints:
            if field in namespace:
                defaulted.append(field)
            elif defaulted:
                kind = "fields" if len(defaulted) > 1 else "field"
                raise TypeError(
                    f"Non-default namedtuple field {field} cannot follow default {kind} {', '.join(defaulted)}"
                )
        make: Any = namedtuple
        record = make(name, list(hints), defaults=[namespace[field] for field in defaulted])
        for key, value in namespace.items():
            if key in ("__new__", "__init__", "__slots__", "_fields", "_make", "_replace", "_asdict"):
                raise AttributeError(f"Cannot overwrite NamedTuple attribute {key}")
            if key not in hints:
                setattr(record, key, value)
        record.__annotations__ = record.__new__.__annotations__ = hints
        return record


class _TypedDictMeta(type):
    __required_keys__ = frozenset[str]()

    def __new__(mcls, name: str, bases: tuple[Any, ...], namespace: dict[str, Any], total: bool = True) -> Any:
        hints: dict[str, Any] = {}
        required: set[str] = set()
        for base in bases:
            if isinstance(base, _TypedDictMeta):
                hints |= base.__annotations__
                required |= base.__required_keys__
        for key, hint in namespace.get("__annotations__", {}).items():
            hints[key] = as_hint(hint)
            (required.add if _is_required(hint, total) else required.discard)(key)
        members = {
            "__annotations__": hints,
            "__total__": total,
            "__required_keys__": frozenset(required),
            "__optional_keys__": frozenset(hints) - required,
        }
        return super().__new__(mcls, name, (dict,), namespace | members)

    def __init__(cls, *args: Any, total: bool = True) -> None:
        super().__init__(*args)

    def __call__(cls, /, *args: Any, **items: Any) -> Any:
        return dict(*args, **items)

    def __subclasscheck__(cls, other: Any) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __instancecheck__ = __subclasscheck__


def _is_required(hint: Any, total: bool) -> bool:
    while get_origin(hint) in (Annotated, ReadOnly):
        hint = get_args(hint)[0]
    return get_origin(hint) is Required or total and get_origin(hint) is not NotRequired


def is_typeddict(tp: Any) -> bool:
    return isinstance(tp, _TypedDictMeta)


NamedTuple = _Template("NamedTuple", _NamedTupleMeta)
TypedDict = _Template("TypedDict", _TypedDictMeta)
