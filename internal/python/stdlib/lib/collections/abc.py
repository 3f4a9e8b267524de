"""Abstract base classes for containers and iterators."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ABSENT = object()
_GenericAlias: Any = type(list[int])
_subscriptable: Any = classmethod(_GenericAlias)


def _required(name: str) -> Any:
    """Return an abstract method."""

    def method(self: Any, *args: Any) -> Any:
        raise NotImplementedError(name)

    method.__name__ = name
    return abstractmethod(method)


def _defines(cls: type, name: str) -> bool:
    for ancestor in cls.__mro__:
        if (member := vars(ancestor).get(name, _ABSENT)) is not _ABSENT:
            return member is not None
    return False


def _structural(owner: str, *methods: str) -> Any:
    """Return the hook by which any class with these methods is a subclass of the class named owner."""

    def hook(cls: type, candidate: type) -> Any:
        if cls is not globals()[owner]:
            return NotImplemented
        for name in methods:
            if not _defines(candidate, name):
                return NotImplemented
        return True

    return classmethod(hook)


def _interface(name: str, bases: tuple[Any, ...], *methods: str) -> Any:
    """Make a class that only asks for methods."""
    members = {method: _required(method) for method in methods if not any(hasattr(base, method) for base in bases)}
    members |= {"__module__": __name__, "__slots__": (), "__class_getitem__": _subscriptable}
    return ABCMeta(name, bases, members | {"__subclasshook__": _structural(name, *methods)})


Hashable: Any = _interface("Hashable", (), "__hash__")
Sized: Any = _interface("Sized", (), "__len__")
Container: Any = _interface("Container", (), "__contains__")
Iterable: Any = _interface("Iterable", (), "__iter__")
Reversible: Any = _interface("Reversible", (Iterable,), "__reversed__", "__iter__")
Collection: Any = _interface("Collection", (Sized, Iterable, Container), "__len__", "__iter__", "__contains__")
Awaitable: Any = _interface("Awaitable", (), "__await__")
Coroutine: Any = _interface("Coroutine", (Awaitable,), "__await__", "send", "throw", "close")
AsyncIterable: Any = _interface("AsyncIterable", (), "__aiter__")
Buffer: Any = _interface("Buffer", (), "__buffer__")


class _CallableAlias(_GenericAlias):
    def __repr__(self) -> str:
        from typing import Callable as Named

        return repr(Named[self._parameter_list(), self.__args__[-1]]).replace("typing", __name__, 1)

    def _parameter_list(self) -> Any:
        parameters = self.__args__[:-1]
        if parameters == (...,) or len(parameters) == 1 and type(parameters[0]).__name__ == "ParamSpec":
            return parameters[0]
        return list(parameters)


class Callable(metaclass=ABCMeta):  # noqa: B024 (_required makes its abstract method)
    __slots__ = ()
    __call__ = _required("__call__")
    __subclasshook__ = _structural("Callable", "__call__")

    def __class_getitem__(cls, item: Any) -> Any:
        if not isinstance(item, tuple) or len(item) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        return _CallableAlias(cls, (*item[0], item[1]) if isinstance(item[0], (list, tuple)) else item)


class Iterator(Iterable):
    __slots__ = ()
    __next__ = _required("__next__")
    __subclasshook__ = _structural("Iterator", "__iter__", "__next__")

    def __iter__(self) -> Any:
        return self


class Generator(Iterator):
    __slots__ = ()
    send = _required("send")
    throw = _required("throw")
    __subclasshook__ = _structural("Generator", "__iter__", "__next__", "send", "throw", "close")

    def __next__(self) -> Any:
        return self.send(None)

    def close(self) -> None:
        try:
            self.throw(GeneratorExit)
        except (GeneratorExit, StopIteration):
            return
        raise RuntimeError("generator ignored GeneratorExit")


class AsyncIterator(AsyncIterable):
    __slots__ = ()
    __anext__ = _required("__anext__")
    __subclasshook__ = _structural("AsyncIterator", "__aiter__", "__anext__")

    def __aiter__(self) -> Any:
        return self


AsyncGenerator = _interface("AsyncGenerator", (AsyncIterator,), "__aiter__", "__anext__", "asend", "athrow", "aclose")


class Sequence(Reversible, Collection):
    __slots__ = ()
    __getitem__ = _required("__getitem__")

    def __iter__(self) -> Any:
        position = 0
        while True:
            try:
                item = self[position]
            except IndexError:
                return
            yield item
            position += 1

    def __contains__(self, value: Any) -> bool:
        return any(item is value or item == value for item in self)

    def __reversed__(self) -> Any:
        return (self[i] for i in range(len(self) - 1, -1, -1))

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        for i in range(len(self))[start:stop]:
            if (item := self[i]) is value or item == value:
                return i
        raise ValueError

    def count(self, value: Any) -> int:
        return sum(1 for item in self if item is value or item == value)


class MutableSequence(Sequence):
    __slots__ = ()
    __setitem__ = _required("__setitem__")
    __delitem__ = _required("__delitem__")
    insert = _required("insert")

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def pop(self, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        last = len(self) - 1
        for i in range(len(self) // 2):
            self[i], self[last - i] = self[last - i], self[i]

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self


class Set(Collection):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls: Any, items: Any) -> Any:
        return cls(items)

    def __le__(self, other: Any) -> Any:
        return all(item in other for item in self) if isinstance(other, Set) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return all(item in self for item in other) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and self <= other if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and self >= other if isinstance(other, Set) else NotImplemented

    def __eq__(self, other: object) -> Any:
        return len(self) == len(other) and self <= other if isinstance(other, Set) else NotImplemented

    def __and__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for item in other if item in self)

    def __or__(self, other: Any) -> Any:
        return self._from_iterable([*self, *other]) if isinstance(other, Iterable) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        unwanted = other if isinstance(other, Set) else self._from_iterable(other)
        return self._from_iterable(item for item in self if item not in unwanted)

    def __rsub__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        return self._from_iterable(item for item in other if item not in self)

    def __xor__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        other = self._from_iterable(other)
        return (self - other) | (other - self)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def isdisjoint(self, other: Any) -> bool:
        return not any(item in self for item in other)

    def _hash(self) -> int:
        return hash(frozenset(self))


class MutableSet(Set):
    __slots__ = ()
    add = _required("add")
    discard = _required("discard")

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        for value in self:
            self.discard(value)
            return value
        raise KeyError

    def clear(self) -> None:
        self.__isub__(self)

    def __ior__(self, other: Any) -> Any:
        for value in other:
            self.add(value)
        return self

    def __isub__(self, other: Any) -> Any:
        for value in list(other):
            self.discard(value)
        return self

    def __iand__(self, other: Any) -> Any:
        return self.__isub__(self - other)

    def __ixor__(self, other: Any) -> Any:
        for value in self._from_iterable(other):
            (self.discard if value in self else self.add)(value)
        return self


class Mapping(Collection):
    __slots__ = ()
    __getitem__ = _required("__getitem__")
    __reversed__ = None

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        return Mapping.get(self, key, _ABSENT) is not _ABSENT

    def keys(self) -> Any:
        return KeysView(self)

    def values(self) -> Any:
        return ValuesView(self)

    def items(self) -> Any:
        return ItemsView(self)

    def __eq__(self, other: object) -> Any:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    __slots__ = ()
    __setitem__ = _required("__setitem__")
    __delitem__ = _required("__delitem__")

    def pop(self, key: Any, default: Any = _ABSENT) -> Any:
        try:
            value = self[key]
        except KeyError:
            if default is _ABSENT:
                raise
            return default
        del self[key]
        return value

    def popitem(self) -> tuple[Any, Any]:
        for key in self:
            return key, MutableMapping.pop(self, key)
        raise KeyError

    def clear(self) -> None:
        for key in list(self):
            del self[key]

    def update(self, other: Any = (), /, **named: Any) -> None:
        if hasattr(other, "keys"):
            keys = other.keys()
            other = [(key, other[key]) for key in keys]
        for key, value in (*other, *named.items()):
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if (value := Mapping.get(self, key, _ABSENT)) is _ABSENT:
            self[key] = value = default
        return value


class MappingView(Sized):
    __slots__ = ("_mapping",)

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    @classmethod
    def _from_iterable(cls, items: Any) -> Any:
        return set(items)

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    __slots__ = ()

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        yield from self._mapping


class ItemsView(MappingView, Set):
    __slots__ = ()

    def __contains__(self, item: Any) -> bool:
        key, value = item
        return value in [Mapping.get(self._mapping, key, _ABSENT)]

    def __iter__(self) -> Any:
        return ((key, self._mapping[key]) for key in self._mapping)


class ValuesView(MappingView, Collection):
    __slots__ = ()

    def __contains__(self, value: Any) -> bool:
        return value in list(self)

    def __iter__(self) -> Any:
        return (self._mapping[key] for key in self._mapping)


def _register(abstract: Any, *classes: type) -> None:
    for cls in classes:
        abstract.register(cls)


_register(Sequence, tuple, str, bytes, range)
_register(MutableSequence, list, bytearray)
_register(Set, frozenset)
_register(MutableSet, set)
_register(Mapping, type(vars(type)))
_register(MutableMapping, dict)
_register(KeysView, type({}.keys()))
_register(ValuesView, type({}.values()))
_register(ItemsView, type({}.items()))
_register(Buffer, bytes, bytearray)

__all__ = [name for name, value in globals().items() if isinstance(value, ABCMeta)]
