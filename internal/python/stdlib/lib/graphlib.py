"""Ordering the nodes of a graph so that each follows those that it depends on."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping


class CycleError(ValueError):
    """Its second argument lists the nodes of a cycle."""


class TopologicalSorter:
    def __init__(self, graph: Mapping[Hashable, Iterable[Hashable]] | None = None) -> None:
        self._needs: dict[Hashable, list[Hashable]] = {}
        self._users: dict[Hashable, list[Hashable]] = {}
        for node, predecessors in (graph or {}).items():
            self.add(node, *predecessors)

    def add(self, node: Hashable, *predecessors: Hashable) -> None:
        self._needs.setdefault(node, []).extend(predecessors)
        for predecessor in predecessors:
            self._needs.setdefault(predecessor, [])
            self._users.setdefault(predecessor, []).append(node)

    def _start(self) -> None:
        self._waiting = {node: len(needs) for node, needs in self._needs.items()}
        self._ready = [node for node, count in self._waiting.items() if not count]
        self._out = 0

    def prepare(self) -> None:
        self._start()
        while self.is_active():
            self.done(*self.get_ready())
        stuck = [node for node, count in self._waiting.items() if count][:1]
        while stuck and stuck[-1] not in stuck[:-1]:
            stuck.append(next(node for node in self._needs[stuck[-1]] if self._waiting[node]))
        self._start()
        if stuck:
            raise CycleError("nodes are in a cycle", stuck[stuck.index(stuck[-1]) :][::-1])

    def is_active(self) -> bool:
        return bool(self._ready or self._out)

    __bool__ = is_active

    def get_ready(self) -> tuple[Hashable, ...]:
        ready, self._ready = tuple(self._ready), []
        self._out += len(ready)
        return ready

    def done(self, *nodes: Hashable) -> None:
        self._out -= len(nodes)
        for user in (user for node in nodes for user in self._users.get(node, ())):
            self._waiting[user] -= 1
            if not self._waiting[user]:
                self._ready.append(user)

    def static_order(self) -> Iterator[Hashable]:
        self.prepare()
        while ready := self.get_ready():
            yield from ready
            self.done(*ready)
