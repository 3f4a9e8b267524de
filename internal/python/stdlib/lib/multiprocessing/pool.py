"""A pool of workers. They are threads, so they share the program's variables where processes would have copies."""

from __future__ import annotations

import builtins
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed, wait
from typing import Any, Self

type _Work = Callable[..., Any]


class AsyncResult:
    def __init__(self, futures: list[Future[Any]], gather: Callable[[Any], Any]) -> None:
        self._futures, self._gather = futures, gather

    def get(self, timeout: float | None = None) -> Any:
        return self._gather(future.result(timeout) for future in self._futures)

    def wait(self, timeout: float | None = None) -> None:
        wait(self._futures, timeout)

    def ready(self) -> bool:
        return all(future.done() for future in self._futures)

    def successful(self) -> bool:
        if not self.ready():
            raise ValueError(f"{self!r} not ready")
        return not any(future.exception() for future in self._futures)


class Pool:
    def __init__(
        self,
        processes: int | None = None,
        initializer: _Work | None = None,
        initargs: Iterable[Any] = (),
        maxtasksperchild: int | None = None,
    ) -> None:
        if processes is not None and processes < 1:
            raise ValueError("Number of processes must be at least 1")
        self._workers = ThreadPoolExecutor(processes or os.cpu_count(), initializer=initializer, initargs=(*initargs,))
        self._running = True

    def _submit(self, func: _Work, calls: Iterable[Iterable[Any]]) -> list[Future[Any]]:
        if not self._running:
            raise ValueError("Pool not running")
        return [self._workers.submit(func, *arguments) for arguments in calls]

    def apply_async(
        self,
        func: _Work,
        args: Iterable[Any] = (),
        kwds: dict[str, Any] | None = None,
        callback: _Work | None = None,
        error_callback: _Work | None = None,
    ) -> AsyncResult:
        def call() -> Any:
            try:
                result = func(*args, **kwds or {})
            except Exception as error:
                if error_callback:
                    error_callback(error)
                raise
            if callback:
                callback(result)
            return result

        return AsyncResult(self._submit(call, [()]), next)

    def apply(self, func: _Work, args: Iterable[Any] = (), kwds: dict[str, Any] | None = None) -> Any:
        return self.apply_async(func, args, kwds).get()

    def starmap_async(self, func: _Work, iterable: Iterable[Any], chunksize: int | None = None) -> AsyncResult:
        return AsyncResult(self._submit(func, iterable), list)

    def map_async(self, func: _Work, iterable: Iterable[Any], chunksize: int | None = None) -> AsyncResult:
        return self.starmap_async(func, zip(iterable))

    def starmap(self, func: _Work, iterable: Iterable[Any], chunksize: int | None = None) -> list[Any]:
        return self.starmap_async(func, iterable).get()

    def map(self, func: _Work, iterable: Iterable[Any], chunksize: int | None = None) -> list[Any]:
        return self.starmap(func, zip(iterable))

    def imap(self, func: _Work, iterable: Iterable[Any], chunksize: int = 1) -> Iterator[Any]:
        return builtins.map(Future.result, self._submit(func, zip(iterable)))

    def imap_unordered(self, func: _Work, iterable: Iterable[Any], chunksize: int = 1) -> Iterator[Any]:
        return builtins.map(Future.result, as_completed(self._submit(func, zip(iterable))))

    def close(self) -> None:
        self._running = False

    def terminate(self) -> None:
        """Drop what has not started. What has started runs to its end."""
        self.close()
        self._workers.shutdown(wait=False, cancel_futures=True)

    def join(self) -> None:
        if self._running:
            raise ValueError("Pool is still running")
        self._workers.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.terminate()


ThreadPool, ApplyResult = Pool, AsyncResult
