"""Queues that threads share."""

from __future__ import annotations

import heapq
import threading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Empty(Exception):
    pass


class Full(Exception):
    pass


class Queue:
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.unfinished_tasks = maxsize, 0
        self.queue: list[Any] = []
        self.mutex = self._changed = threading.Condition()

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.pop(0)

    def qsize(self) -> int:
        return len(self.queue)

    def empty(self) -> bool:
        return not self.queue

    def full(self) -> bool:
        return 0 < self.maxsize <= len(self.queue)

    def _wait_while(self, blocked: Callable[[], bool], block: bool, timeout: float | None, error: Any) -> None:
        if block and timeout is not None and timeout < 0:
            raise ValueError("'timeout' must be a non-negative number")
        if blocked() and not (block and self._changed.wait_for(lambda: not blocked(), timeout)):
            raise error
        self._changed.notify_all()

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        with self._changed:
            self._wait_while(self.full, block, timeout, Full)
            self._put(item)
            self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        with self._changed:
            self._wait_while(self.empty, block, timeout, Empty)
            return self._get()

    def put_nowait(self, item: Any) -> None:
        self.put(item, False)

    def get_nowait(self) -> Any:
        return self.get(False)

    def task_done(self) -> None:
        with self._changed:
            if not self.unfinished_tasks:
                raise ValueError("task_done() called too many times")
            self.unfinished_tasks -= 1
            self._changed.notify_all()

    def join(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self.unfinished_tasks)


class SimpleQueue(Queue):
    pass


class LifoQueue(Queue):
    def _get(self) -> Any:
        return self.queue.pop()


class PriorityQueue(Queue):
    def _put(self, item: Any) -> None:
        heapq.heappush(self.queue, item)

    def _get(self) -> Any:
        return heapq.heappop(self.queue)
