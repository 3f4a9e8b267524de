"""An event loop for tasks and timers. Its locks, queues, streams and subprocesses are absent."""

from __future__ import annotations

import heapq
import itertools
import threading
import time
from builtins import TimeoutError as TimeoutError
from inspect import iscoroutine as iscoroutine
from inspect import iscoroutinefunction as iscoroutinefunction

from _unavailable import placeholders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__getattr__ = placeholders(__name__)
_thread = threading.local()


class CancelledError(BaseException):
    pass


class InvalidStateError(Exception):
    pass


class Future:
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, *, loop: EventLoop | None = None) -> None:
        self._loop = loop or get_event_loop()
        self._outcome: tuple[Any, BaseException | None] | None = None
        self._callbacks: list[Callable[[Any], object]] = []

    def done(self) -> bool:
        return self._outcome is not None

    def cancelled(self) -> bool:
        return self._outcome is not None and isinstance(self._outcome[1], CancelledError)

    def _end(self, value: Any, error: BaseException | None) -> None:
        if self.done():
            raise InvalidStateError("invalid state")
        self._outcome = value, error
        for callback in self._callbacks:
            self._loop.call_soon(callback, self)

    def set_result(self, result: Any) -> None:
        self._end(result, None)

    def set_exception(self, exception: BaseException) -> None:
        self._end(None, exception)

    def cancel(self) -> bool:
        if was_pending := not self.done():
            self._end(None, CancelledError())
        return was_pending

    def add_done_callback(self, callback: Callable[[Any], object]) -> None:
        if self.done():
            self._loop.call_soon(callback, self)
        else:
            self._callbacks.append(callback)

    def exception(self) -> BaseException | None:
        if self._outcome is None:
            raise InvalidStateError("Result is not set.")
        return self._outcome[1]

    def result(self) -> Any:
        if (error := self.exception()) is not None:
            raise error
        return self._outcome and self._outcome[0]

    def __await__(self) -> Any:
        if not self.done():
            yield self
        return self.result()


class Task(Future):
    def __init__(self, coro: Any, *, loop: EventLoop | None = None, name: str | None = None) -> None:
        super().__init__(loop=loop)
        self._steps = coro if hasattr(coro, "send") else coro.__await__()
        self._awaited: Future | None = None
        self._must_cancel = False
        self._loop._tasks.append(self)
        self._loop.call_soon(self._step, None)

    def cancel(self) -> bool:
        self._must_cancel = not (self._awaited and self._awaited.cancel())
        return not self.done()

    def _step(self, awaited: object) -> None:
        cancels, self._must_cancel, self._awaited = self._must_cancel, False, None
        try:
            self._awaited = self._steps.throw(CancelledError()) if cancels else self._steps.send(None)
        except StopIteration as stop:
            self._end(stop.value, None)
        except (Exception, CancelledError) as error:
            self._end(None, error)
        if self.done():
            self._loop._tasks.remove(self)
        elif self._awaited:
            self._awaited.add_done_callback(self._step)
        else:
            self._loop.call_soon(self._step, None)


class EventLoop:
    def __init__(self) -> None:
        self._calls: list[Any] = []  # a heap of (time, order, function, arguments)
        self._tasks: list[Task] = []
        self._order = itertools.count()

    def time(self) -> float:
        return time.monotonic()

    def call_later(self, delay: float, callback: Callable[..., object], *args: Any) -> None:
        heapq.heappush(self._calls, (self.time() + delay, next(self._order), callback, args))

    def call_soon(self, callback: Callable[..., object], *args: Any) -> None:
        self.call_later(0, callback, *args)

    def create_future(self) -> Future:
        return Future(loop=self)

    def create_task(self, coro: Any, *, name: str | None = None) -> Task:
        return Task(coro, loop=self)

    def run_until_complete(self, future: Any) -> Any:
        if getattr(_thread, "running", None):
            raise RuntimeError("Cannot run the event loop while another loop is running")
        future, _thread.running = ensure_future(future, loop=self), self
        try:
            while not future.done():
                if not self._calls:
                    raise RuntimeError("every task waits for another, and nothing is scheduled")
                time.sleep(max(self._calls[0][0] - self.time(), 0))
                _, _, callback, args = heapq.heappop(self._calls)
                callback(*args)
        finally:
            _thread.running = None
        return future.result()

    def close(self) -> None:
        self._calls.clear()


AbstractEventLoop = new_event_loop = EventLoop


def set_event_loop(loop: EventLoop | None) -> None:
    _thread.loop = loop


def set_event_loop_policy(policy: None) -> None:
    """Go back to the default policy, which is the only one."""
    if policy is not None:
        raise NotImplementedError("asyncio has no event loop policies here")
    set_event_loop(None)


def get_running_loop() -> EventLoop:
    if not getattr(_thread, "running", None):
        raise RuntimeError("no running event loop")
    return _thread.running


def get_event_loop() -> EventLoop:
    if not getattr(_thread, "loop", None):
        set_event_loop(EventLoop())
    return getattr(_thread, "running", None) or _thread.loop


def ensure_future(awaitable: Any, *, loop: EventLoop | None = None) -> Future:
    return awaitable if isinstance(awaitable, Future) else Task(awaitable, loop=loop)


def create_task(coro: Any, *, name: str | None = None) -> Task:
    return get_running_loop().create_task(coro)


async def sleep(delay: float, result: Any = None) -> Any:
    alarm = Future()
    get_running_loop().call_later(delay, lambda: None if alarm.done() else alarm.set_result(result))
    return await alarm


async def _gather(futures: list[Future], return_exceptions: bool) -> list[Any]:
    results = []
    for future in futures:
        try:
            results.append(await future)
        except (Exception, CancelledError) as error:
            if not return_exceptions:
                raise
            results.append(error)
    return results


def gather(*awaitables: Any, return_exceptions: bool = False) -> Future:
    return Task(_gather([ensure_future(awaitable) for awaitable in awaitables], return_exceptions))


def run(main: Any) -> Any:
    loop = EventLoop()
    try:
        return loop.run_until_complete(main)
    finally:
        if left := [task for task in loop._tasks if task.cancel()]:
            loop.run_until_complete(_gather([*left], return_exceptions=True))
