"""Containers that keep their contents in other containers."""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping, MutableSequence, Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self


class ChainMap(MutableMapping["Any", "Any"]):
    """Reads from the first mapping that has a key, and writes to the first of all."""

    def __init__(self, *maps: Any) -> None:
        self.maps: list[Any] = list(maps or [{}])

    @property
    def parents(self) -> Self:
        return type(self)(*self.maps[1:])

    def new_child(self, m: Any = None, **named: Any) -> Self:
        front = {} if m is None else m
        if named:
            front.update(named)
        return type(self)(front, *self.maps)

    def copy(self) -> Self:
        return self.parents.new_child(self.maps[0].copy()) if self.maps[1:] else type(self)(self.maps[0].copy())

    def clear(self) -> None:
        self.maps[0].clear()

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: Any) -> Any:
        for mapping in self.maps:
            try:
                return mapping[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        if key not in self.maps[0]:
            raise KeyError(f"Key not found in the first mapping: {key!r}")
        del self.maps[0][key]

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for mapping in reversed(self.maps) for key in mapping})

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.maps))})"


def _unwrap(value: Any) -> Any:
    return value.data if isinstance(value, _Wrapper) else value


class _Wrapper:
    """Passes the protocols that all the wrappers share to their data."""

    data: Any

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.data)

    def __contains__(self, item: object) -> bool:
        return _unwrap(item) in self.data

    def __repr__(self) -> str:
        return repr(self.data)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), data=type(self.data)(self.data))
        return twin


class _MutableWrapper(_Wrapper):
    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[key] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def copy(self) -> Self:
        return self.__copy__()


class _SequenceWrapper(_Wrapper):
    def __init__(self, data: Any) -> None:
        self.data = data

    def __eq__(self, other: object) -> Any:
        return self.data == _unwrap(other)

    def __lt__(self, other: object) -> Any:
        return self.data < _unwrap(other)

    def __le__(self, other: object) -> Any:
        return self.data <= _unwrap(other)

    def __gt__(self, other: object) -> Any:
        return self.data > _unwrap(other)

    def __ge__(self, other: object) -> Any:
        return self.data >= _unwrap(other)

    def __add__(self, other: Any) -> Self:
        return type(self)(self.data + type(self.data)(_unwrap(other)))

    def __radd__(self, other: Any) -> Self:
        return type(self)(type(self.data)(_unwrap(other)) + self.data)

    def __mul__(self, count: int) -> Self:
        return type(self)(self.data * count)

    __rmul__ = __mul__


class UserDict(_MutableWrapper, MutableMapping["Any", "Any"]):
    """A dict to subclass: every method goes through the few that a subclass overrides."""

    def __init__(self, items: Any = None, /, **named: Any) -> None:
        self.data = {}
        self.update(() if items is None else items, **named)

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None) -> Self:
        return cls(dict.fromkeys(iterable, value))

    def __getitem__(self, key: Any) -> Any:
        missing = getattr(type(self), "__missing__", None)
        return missing(self, key) if missing and key not in self.data else self.data[key]

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def __or__(self, other: object) -> Self:
        return type(self)({**self.data, **other}) if isinstance(other, Mapping) else NotImplemented


class UserList(_SequenceWrapper, _MutableWrapper, MutableSequence["Any"]):
    """A list to subclass."""

    def __init__(self, initlist: Iterable[Any] | None = None) -> None:
        self.data = [] if initlist is None else list(initlist)

    def __getitem__(self, index: Any) -> Any:
        return type(self)(self.data[index]) if isinstance(index, slice) else self.data[index]

    def insert(self, index: int, value: Any) -> None:
        self.data.insert(index, value)

    def sort(self, **options: Any) -> None:
        self.data.sort(**options)


class UserString(_SequenceWrapper, Sequence["Any"]):
    """A str to subclass. It has every method of str, and wraps those results that are text."""

    def __init__(self, seq: object) -> None:
        self.data = str(seq)

    def __getitem__(self, index: Any) -> Self:
        return type(self)(self.data[index])

    def __str__(self) -> str:
        return str(self.data)

    def __hash__(self) -> int:
        return hash(self.data)


def _string_method(name: str) -> Any:
    def method(self: UserString, *args: Any, **named: Any) -> Any:
        result = getattr(self.data, name)(*map(_unwrap, args), **named)
        return type(self)(result) if isinstance(result, str) and name not in ("join", "format") else result

    return method


for _name in dir(str):
    if not _name.startswith("_"):
        setattr(UserString, _name, _string_method(_name))
