"""A multiset."""

from __future__ import annotations

import operator
from collections.abc import Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self


class Counter(dict["Any", "Any"]):
    """A dict of counts, in which a missing key counts zero."""

    def __init__(self, items: Any = None, /, **named: Any) -> None:
        self.update(items, **named)

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        self.pop(key, None)

    def _tally(self, items: Any, combine: Callable[[Any, Any], Any]) -> None:
        if isinstance(items, Mapping):
            for key, count in items.items():
                self[key] = combine(self.get(key, 0), count)
        elif items is not None:
            get, step = self.get, combine(0, 1)
            for key in items:
                self[key] = get(key, 0) + step

    def update(self, items: Any = None, /, **named: Any) -> None:
        self._tally(items, operator.add)
        self._tally(named, operator.add)

    def subtract(self, items: Any = None, /, **named: Any) -> None:
        self._tally(items, operator.sub)
        self._tally(named, operator.sub)

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        ranked = sorted(self.items(), key=operator.itemgetter(1), reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Iterator[Any]:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self) -> Self:
        return type(self)(self)

    def _merge(self, other: object, combine: Callable[[Any, Any], Any]) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        counts = {key: combine(self[key], other[key]) for key in {**self, **other}}
        return Counter({key: count for key, count in counts.items() if count > 0})

    def _become(self, other: Counter) -> Self:
        self.clear()
        self.update(other)
        return self

    def _holds(self, other: object, relation: Callable[[Any, Any], bool]) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return all(relation(self[key], other[key]) for key in {**self, **other})

    def __add__(self, other: Any) -> Any:
        return self._merge(other, operator.add)

    def __sub__(self, other: Any) -> Any:
        return self._merge(other, operator.sub)

    def __or__(self, other: Any) -> Any:
        return self._merge(other, max)

    def __and__(self, other: Any) -> Any:
        return self._merge(other, min)

    def __iadd__(self, other: Any) -> Any:
        return self._become(self + Counter(other))

    def __isub__(self, other: Any) -> Any:
        return self._become(self - Counter(other))

    def __ior__(self, other: Any) -> Any:
        return self._become(self | Counter(other))

    def __iand__(self, other: Any) -> Any:
        return self._become(self & Counter(other))

    def __pos__(self) -> Any:
        return self + Counter()

    def __neg__(self) -> Any:
        return Counter() - self

    def __eq__(self, other: object) -> Any:
        return self._holds(other, operator.eq)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __le__(self, other: object) -> Any:
        return self._holds(other, operator.le)

    def __lt__(self, other: object) -> Any:
        return self <= other and self != other

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.most_common()) or ''})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)
