"""References that do not keep their objects alive.

Objects are not reference counted, so a reference dies at a collection rather than with the last strong one.
"""

from __future__ import annotations

from _weakref import ref
from collections.abc import MutableMapping, MutableSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

ReferenceType = ref


class _WeakDictionary(MutableMapping["Any", "Any"]):
    def __init__(self, items: Any = None, /, **named: Any) -> None:
        self.data: dict[Any, Any] = {}
        self.update(items or (), **named)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def copy(self) -> Any:
        return type(self)(self)


class WeakValueDictionary(_WeakDictionary):
    def __getitem__(self, key: Any) -> Any:
        if (value := self.data[key]()) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[key] = ref(value, lambda dead: self.data.get(key) is dead and self.data.pop(key))

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __iter__(self) -> Iterator[Any]:
        living = [(key, reference()) for key, reference in list(self.data.items())]
        return (key for key, value in living if value is not None)


class WeakKeyDictionary(_WeakDictionary):
    def __getitem__(self, key: Any) -> Any:
        return self.data[ref(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[ref(key, lambda dead: self.data.pop(dead, None))] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[ref(key)]

    def __contains__(self, key: object) -> bool:
        try:
            return ref(key) in self.data
        except TypeError:
            return False

    def __iter__(self) -> Iterator[Any]:
        return iter([key for reference in list(self.data) if (key := reference()) is not None])


class WeakSet(MutableSet["Any"]):
    def __init__(self, items: Iterable[Any] | None = None) -> None:
        self._members = WeakKeyDictionary()
        self.update(items or ())

    def add(self, value: Any) -> None:
        self._members[value] = None

    def discard(self, value: Any) -> None:
        self._members.pop(value, None)

    def update(self, items: Iterable[Any]) -> None:
        for item in items:
            self.add(item)

    def __contains__(self, value: object) -> bool:
        return value in self._members

    def __iter__(self) -> Iterator[Any]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


class WeakMethod:
    """A weak reference to a bound method, which lives as long as its instance."""

    def __init__(self, method: Any, callback: Callable[[WeakMethod], object] | None = None) -> None:
        self._function = method.__func__
        self._instance = ref(method.__self__, None if callback is None else lambda _: callback(self))

    def __call__(self) -> Any:
        instance = self._instance()
        return None if instance is None else self._function.__get__(instance)


class ProxyType:
    """Stands for an object in attribute access, calls and the container protocols."""

    def __init__(self, target: Any, callback: Any = None) -> None:
        object.__setattr__(self, "reference", ref(target, callback))


def _forward(operation: Callable[..., Any]) -> Any:
    def method(self: ProxyType, /, *args: Any, **named: Any) -> Any:
        target = object.__getattribute__(self, "reference")()
        if target is None:
            raise ReferenceError("weakly-referenced object no longer exists")
        return operation(target, *args, **named)

    return method


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "getattribute": getattr,
    "setattr": setattr,
    "delattr": delattr,
    "call": lambda target, /, *args, **named: target(*args, **named),
    "getitem": lambda target, key: target[key],
    "eq": lambda target, other: target == other,
    "bool": bool,
    "iter": iter,
    "len": len,
    "str": str,
}
for _name, _operation in _OPERATIONS.items():
    setattr(ProxyType, f"__{_name}__", _forward(_operation))

proxy = ProxyType
_pending: dict[finalize, tuple[ref[Any], Callable[[], Any]]] = {}


class finalize:
    """Calls a function once: when an object dies, or when called itself."""

    atexit = False

    def __init__(self, obj: Any, func: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        _pending[self] = ref(obj, self), lambda: func(*args, **kwargs)

    @property
    def alive(self) -> bool:
        return self in _pending

    def __call__(self, _: object = None) -> Any:
        return _pending.pop(self)[1]() if self.alive else None

    def detach(self) -> None:
        _pending.pop(self, None)
