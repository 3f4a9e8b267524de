"""Threads that fetch batches ahead of the loop that uses them.

A worker has a thread only while it has requests, so a loop that stops early leaves nothing to shut down.
"""

from __future__ import annotations

from collections import deque
from threading import Event, Lock, Thread, current_thread

import torch
from torch._C import _set_thread_generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


def get_worker_info() -> Worker | None:
    """Gives the worker that the caller runs in, if any."""
    return getattr(current_thread(), "worker", None)


class _Job:
    def __init__(self, work: Callable[[], Any]) -> None:
        self.work, self.done = work, Event()
        self.result: Any = None
        self.error: BaseException | None = None

    def run(self) -> None:
        try:
            self.result = self.work()
        except BaseException as error:
            self.error = error
        self.done.set()


class Worker:
    """Like a process, it has its own streams of random numbers, and a (shallow) copy of the dataset."""

    def __init__(self, id: int, num_workers: int, seed: int, dataset: Any, setup: Callable[[int], None] | None) -> None:
        import random
        from copy import copy

        self.id, self.num_workers, self.seed, self.dataset = id, num_workers, seed, copy(dataset)
        self._setup = setup
        self._generator = torch.Generator().manual_seed(seed)
        self._random, self._use_random = random.Random(seed), vars(random)["_inst"]._stand_in
        self._jobs: deque[_Job] = deque()
        self._lock, self._is_running = Lock(), False

    def __repr__(self) -> str:
        return f"WorkerInfo(id={self.id}, num_workers={self.num_workers}, seed={self.seed})"

    def prepare(self) -> None:
        if self._setup:
            self._setup(self.id)
            self._setup = None

    def submit(self, work: Callable[[], Any]) -> _Job:
        job = _Job(work)
        with self._lock:
            self._jobs.append(job)
            was_running, self._is_running = self._is_running, True
        if not was_running:
            _WorkerThread(self).start()
        return job

    def drain(self) -> None:
        _set_thread_generator(self._generator)
        self._use_random(self._random)
        while job := self._take():
            job.run()
        self._use_random(None)

    def _take(self) -> _Job | None:
        with self._lock:
            self._is_running = bool(self._jobs)
            return self._jobs.popleft() if self._jobs else None


class _WorkerThread(Thread):
    def __init__(self, worker: Worker) -> None:
        super().__init__(target=worker.drain, name=f"DataLoader worker {worker.id}", daemon=True)
        self.worker = worker


class Crew:
    """Deals one epoch's requests to workers in turn, and yields their answers in the same order."""

    def __init__(
        self, workers: list[Worker], make_fetcher: Callable[[Any], Callable[[Any], Any]], requests: Iterator[Any],
        prefetch: int, timeout: float,
    ) -> None:
        self._make_fetcher, self._requests, self._timeout = make_fetcher, requests, timeout
        self._fetchers: dict[Worker, Callable[[Any], Any]] = {}
        self._pending: deque[tuple[Worker, _Job]] = deque()
        for worker in workers * prefetch:
            self._assign(worker)

    def _assign(self, worker: Worker) -> None:
        try:
            request = next(self._requests)
        except StopIteration:
            return
        self._pending.append((worker, worker.submit(lambda: self._fetch(worker, request))))

    def _fetch(self, worker: Worker, request: Any) -> Any:
        if worker not in self._fetchers:
            worker.prepare()
            self._fetchers[worker] = self._make_fetcher(worker.dataset)
        return self._fetchers[worker](request)

    def __iter__(self) -> Crew:
        return self

    def __next__(self) -> Any:
        while self._pending:
            worker, job = self._pending[0]
            if not job.done.wait(self._timeout or None):
                raise RuntimeError(f"DataLoader timed out after {self._timeout} seconds")
            self._pending.popleft()
            if isinstance(job.error, StopIteration):  # its stream has ended, so it gets no more turns
                continue

            self._assign(worker)
            if job.error is None:
                return job.result
            job.error.add_note(f"It was raised in DataLoader worker {worker.id}.")
            raise job.error
        raise StopIteration
