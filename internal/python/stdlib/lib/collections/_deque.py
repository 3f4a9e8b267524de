"""A double-ended queue."""

from __future__ import annotations

import operator
from collections.abc import MutableSequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self


class deque(MutableSequence["Any"]):
    """Items sit in a dict under consecutive numbers, so both ends and indexing take constant time."""

    __slots__ = ("__weakref__", "_first", "_items", "_maxlen")

    def __init__(self, iterable: Iterable[Any] = (), maxlen: int | None = None) -> None:
        if maxlen is not None and maxlen < 0:
            raise ValueError("maxlen must be non-negative")
        self._maxlen = maxlen
        self.clear()
        self.extend(iterable)

    @property
    def maxlen(self) -> int | None:
        return self._maxlen

    def _assign(self, items: Iterable[Any]) -> None:
        self._items = dict(enumerate(items))
        self._first = 0

    def _key(self, index: int) -> int:
        index = operator.index(index)
        if not -len(self._items) <= index < len(self._items):
            raise IndexError("deque index out of range")
        return self._first + index % len(self._items)

    def _overfull(self) -> bool:
        return self._maxlen is not None and len(self._items) > self._maxlen

    def clear(self) -> None:
        self._assign(())

    def append(self, value: Any) -> None:
        items, first = self._items, self._first
        size = len(items)
        items[first + size] = value
        if size == self._maxlen:
            del items[first]
            self._first = first + 1

    def appendleft(self, value: Any) -> None:
        self._first -= 1
        self._items[self._first] = value
        if self._overfull():
            deque.pop(self)

    def pop(self) -> Any:  # type: ignore[override]
        if not self._items:
            raise IndexError("pop from an empty deque")
        return self._items.pop(self._first + len(self._items) - 1)

    def popleft(self) -> Any:
        if not self._items:
            raise IndexError("pop from an empty deque")
        self._first += 1
        return self._items.pop(self._first - 1)

    def extendleft(self, values: Iterable[Any]) -> None:
        for value in list(values):
            self.appendleft(value)

    def insert(self, index: int, value: Any) -> None:
        if len(self) == self._maxlen:
            raise IndexError("deque already at its maximum size")
        items = list(self)
        items.insert(index, value)
        self._assign(items)

    def rotate(self, n: int = 1) -> None:
        steps = abs(n) % max(len(self), 1)
        for _ in range(steps):
            if n > 0:
                self.appendleft(self.pop())
            else:
                self.append(self.popleft())

    def copy(self) -> Self:
        return type(self)(self, self._maxlen)

    __copy__ = copy

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        return self._items[self._key(index)]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._items[self._key(index)] = value

    def __delitem__(self, index: Any) -> None:
        items = list(self)
        del items[self._key(index) - self._first]
        self._assign(items)

    def __iter__(self) -> Iterator[Any]:
        first, size = self._first, len(self._items)
        for key in range(first, first + size):
            yield self._items[key]
            if self._first != first or len(self._items) != size:
                raise RuntimeError("deque mutated during iteration")

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, deque) else NotImplemented

    def __lt__(self, other: object) -> bool:
        return list(self) < list(other) if isinstance(other, deque) else NotImplemented

    def __le__(self, other: object) -> bool:
        return list(self) <= list(other) if isinstance(other, deque) else NotImplemented

    def __add__(self, other: object) -> Self:
        return type(self)([*self, *other], self._maxlen) if isinstance(other, deque) else NotImplemented

    def __mul__(self, count: int) -> Self:
        return type(self)(list(self) * count, self._maxlen)

    def __repr__(self) -> str:
        limit = "" if self._maxlen is None else f", maxlen={self._maxlen}"
        return f"{type(self).__name__}({list(self)}{limit})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ((), self._maxlen), None, iter(self)
