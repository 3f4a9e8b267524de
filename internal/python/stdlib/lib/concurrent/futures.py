"""Calls that run on a pool of threads."""

from __future__ import annotations

import os
import threading
import time
from builtins import TimeoutError as TimeoutError
from collections import namedtuple
from queue import Empty, Queue

from _unavailable import placeholders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"
DoneAndNotDoneFutures = namedtuple("DoneAndNotDoneFutures", "done not_done")
ProcessPoolExecutor = placeholders(__name__, "Magneto runs one process; use ThreadPoolExecutor")("ProcessPoolExecutor")


class CancelledError(Exception):
    pass


class InvalidStateError(Exception):
    pass


class Future:
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self) -> None:
        self._state, self._lock, self._ended = "pending", threading.RLock(), threading.Event()
        self._value: Any = None
        self._error: BaseException | None = None
        self._callbacks: list[Callable[[Future], object]] = []

    def cancelled(self) -> bool:
        return self._state == "cancelled"

    def running(self) -> bool:
        return self._state == "running"

    def done(self) -> bool:
        return self._state in ("cancelled", "finished")

    def _end(self, state: str, value: Any, error: BaseException | None) -> None:
        with self._lock:
            if self.done():
                raise InvalidStateError(f"{self._state.upper()}: {self!r}")
            self._value, self._error, self._state = value, error, state
        self._ended.set()
        for callback in self._callbacks:
            callback(self)

    def cancel(self) -> bool:
        with self._lock:
            if self._state == "pending":
                self._end("cancelled", None, None)
            return self.cancelled()

    def set_running_or_notify_cancel(self) -> bool:
        with self._lock:
            if not self.cancelled():
                self._state = "running"
            return self.running()

    def set_result(self, result: Any) -> None:
        self._end("finished", result, None)

    def set_exception(self, exception: BaseException) -> None:
        self._end("finished", None, exception)

    def add_done_callback(self, fn: Callable[[Future], object]) -> None:
        with self._lock:
            if not self.done():
                return self._callbacks.append(fn)
        fn(self)

    def exception(self, timeout: float | None = None) -> BaseException | None:
        if not self._ended.wait(timeout):
            raise TimeoutError
        if self.cancelled():
            raise CancelledError
        return self._error

    def result(self, timeout: float | None = None) -> Any:
        if (error := self.exception(timeout)) is not None:
            raise error
        return self._value


def _countdown(timeout: float | None) -> Callable[[], float | None]:
    start = time.monotonic()
    return lambda: None if timeout is None else max(start + timeout - time.monotonic(), 0)


def as_completed(fs: Iterable[Future], timeout: float | None = None) -> Iterator[Future]:
    futures, left = dict.fromkeys(fs), _countdown(timeout)
    ended: Queue[Future] = Queue()
    for future in futures:
        future.add_done_callback(ended.put)
    for count in range(len(futures), 0, -1):
        try:
            yield ended.get(timeout=left())
        except Empty:
            raise TimeoutError(f"{count} (of {len(futures)}) futures unfinished") from None


def wait(fs: Iterable[Future], timeout: float | None = None, return_when: str = ALL_COMPLETED) -> Any:
    futures = set(fs)
    try:
        for future in as_completed(futures, timeout):
            if return_when == FIRST_COMPLETED or return_when == FIRST_EXCEPTION and future._error is not None:
                break
    except TimeoutError:
        pass
    done = {future for future in futures if future.done()}
    return DoneAndNotDoneFutures(done, futures - done)


class Executor:
    def submit(self, fn: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future:
        raise NotImplementedError

    def map(self, fn: Any, *iterables: Any, timeout: float | None = None, chunksize: int = 1) -> Iterator[Any]:
        futures, left = [self.submit(fn, *args) for args in zip(*iterables)], _countdown(timeout)
        return (futures.pop(0).result(left()) for _ in range(len(futures)))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Free what the executor holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.shutdown()


class ThreadPoolExecutor(Executor):
    """Its threads end when no work waits, so an executor that is never shut down does not hold up the exit."""

    def __init__(
        self, max_workers: int | None = None, thread_name_prefix: str = "", initializer: Any = None, initargs: Any = ()
    ) -> None:
        self._max_workers = min(32, (os.cpu_count() or 1) + 4) if max_workers is None else max_workers
        if self._max_workers <= 0:
            raise ValueError("max_workers must be greater than 0")
        self._prefix, self._prepare = thread_name_prefix or "ThreadPoolExecutor", (initializer, initargs)
        self._lock, self._is_shut = threading.Lock(), False
        self._waiting: list[tuple[Future, Callable[[], Any]]] = []
        self._workers: list[threading.Thread] = []

    def submit(self, fn: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future:
        with self._lock:
            if self._is_shut:
                raise RuntimeError("cannot schedule new futures after shutdown")
            self._waiting.append((future := Future(), lambda: fn(*args, **keywords)))
            if len(self._workers) < self._max_workers:
                self._workers.append(threading.Thread(target=self._work, name=f"{self._prefix}_{len(self._workers)}"))
                self._workers[-1].start()
        return future

    def _next_call(self) -> tuple[Future, Callable[[], Any]] | None:
        with self._lock:
            if self._waiting:
                return self._waiting.pop(0)
            self._workers.remove(threading.current_thread())
            return None

    def _work(self) -> None:
        initializer, initargs = self._prepare
        for future, call in iter(self._next_call, None):
            if not future.set_running_or_notify_cancel():
                continue
            try:
                if initializer:
                    initializer(*initargs)
                initializer, value = None, call()
            except BaseException as error:
                future.set_exception(error)
            else:
                future.set_result(value)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._lock:
            self._is_shut, waiting, workers = True, list(self._waiting), list(self._workers)
        for future, _ in waiting if cancel_futures else ():
            future.cancel()
        for worker in workers if wait else ():
            worker.join()
