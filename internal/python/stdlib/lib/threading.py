"""Threads, and ways for them to wait for each other."""

from __future__ import annotations

import _thread
import sys
from _thread import get_ident
from itertools import count
from time import monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any

Lock = _thread.LockType
TIMEOUT_MAX = _thread.TIMEOUT_MAX

_running: dict[int, Thread] = {}
_numbers = count(1)


def _held_lock() -> _thread.LockType:
    lock = Lock()
    lock.acquire()
    return lock


def _wait_for_release(lock: _thread.LockType, timeout: float | None) -> bool:
    return lock.acquire(True, -1 if timeout is None else max(timeout, 0))


class _Scoped:
    """Acquires on entering a with statement, and releases on leaving it."""

    acquire: Callable[..., bool]
    release: Callable[..., None]

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *exception: object) -> None:
        self.release()


class RLock(_Scoped):
    """A lock that its owner may take again."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._owner: int | None = None
        self._depth = 0

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self._owner != get_ident() and not self._lock.acquire(blocking, timeout):
            return False
        self._owner = get_ident()
        self._depth += 1
        return True

    def release(self) -> None:
        if self._owner != get_ident():
            raise RuntimeError("cannot release un-acquired lock")
        self._depth -= 1
        if self._depth == 0:
            self._owner = None
            self._lock.release()


class Condition(_Scoped):
    def __init__(self, lock: Any = None) -> None:
        self._lock = lock or RLock()
        self.acquire, self.release = self._lock.acquire, self._lock.release
        self._sleepers: list[_thread.LockType] = []

    def _depth(self, action: str) -> int:
        """Count how many times this thread holds the lock, which it must."""
        lock = self._lock
        depth = lock._depth * (lock._owner == get_ident()) if isinstance(lock, RLock) else int(lock.locked())
        if not depth:
            raise RuntimeError(f"cannot {action} on un-acquired lock")
        return depth

    def wait(self, timeout: float | None = None) -> bool:
        depth, alarm = self._depth("wait"), _held_lock()
        self._sleepers.append(alarm)
        for _ in range(depth):
            self.release()
        try:
            return _wait_for_release(alarm, timeout)
        finally:
            for _ in range(depth):
                self.acquire()
            if alarm in self._sleepers:
                self._sleepers.remove(alarm)

    def wait_for(self, predicate: Callable[[], Any], timeout: float | None = None) -> Any:
        deadline = None if timeout is None else monotonic() + timeout
        while not (result := predicate()) and (deadline is None or monotonic() < deadline):
            self.wait(None if deadline is None else deadline - monotonic())
        return result

    def notify(self, n: int = 1) -> None:
        self._depth("notify")
        for _ in range(min(n, len(self._sleepers))):
            self._sleepers.pop(0).release()

    def notify_all(self) -> None:
        self.notify(len(self._sleepers))


class Semaphore(_Scoped):
    _ceiling: int | None = None

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._value = value
        self._changed = Condition(Lock())

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        with self._changed:
            acquired = bool(self._changed.wait_for(lambda: self._value, timeout if blocking else 0))
            self._value -= acquired
            return acquired

    def release(self, n: int = 1) -> None:
        with self._changed:
            if self._ceiling is not None and self._value + n > self._ceiling:
                raise ValueError("Semaphore released too many times")
            self._value += n
            self._changed.notify(n)


class BoundedSemaphore(Semaphore):
    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._ceiling = value


class Event:
    def __init__(self) -> None:
        self._is_set = False
        self._changed = Condition(Lock())

    def is_set(self) -> bool:
        return self._is_set

    def set(self) -> None:
        with self._changed:
            self._is_set = True
            self._changed.notify_all()

    def clear(self) -> None:
        self._is_set = False

    def wait(self, timeout: float | None = None) -> bool:
        with self._changed:
            return self._is_set or self._changed.wait(timeout)


class BrokenBarrierError(RuntimeError):
    pass


class Barrier:
    def __init__(self, parties: int, action: Callable[[], object] | None = None, timeout: float | None = None) -> None:
        self.parties, self._action, self._timeout = parties, action, timeout
        self.n_waiting, self.broken = 0, False
        self._round = 0
        self._changed = Condition()

    def abort(self) -> None:
        with self._changed:
            self.broken = True
            self._changed.notify_all()

    def _let_through(self) -> None:
        self.broken = True  # and stays so if the action raises
        self._changed.notify_all()
        if self._action:
            self._action()
        self.n_waiting, self.broken = 0, False
        self._round += 1

    def wait(self, timeout: float | None = None) -> int:
        with self._changed:
            place, arrival = self.n_waiting, self._round
            self.n_waiting += 1
            if self.n_waiting == self.parties and not self.broken:
                self._let_through()
            limit = self._timeout if timeout is None else timeout
            self._changed.wait_for(lambda: self._round != arrival or self.broken, limit)
            if self._round == arrival:
                self.abort()
                raise BrokenBarrierError
            return place


class ExceptHookArgs:
    def __init__(self, error: BaseException, thread: Thread) -> None:
        self.exc_type, self.exc_value, self.exc_traceback = type(error), error, error.__traceback__
        self.thread = thread


def excepthook(args: ExceptHookArgs) -> None:
    if args.exc_type is not SystemExit:
        print(f"Exception in thread {args.thread.name}:", file=sys.stderr)
        sys.__excepthook__(args.exc_type, args.exc_value, args.exc_traceback)


class Thread:
    def __init__(
        self,
        group: None = None,
        target: Callable[..., object] | None = None,
        name: str | None = None,
        args: Iterable[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        *,
        daemon: bool | None = None,
    ) -> None:
        label = f" ({target.__name__})" if target is not None and hasattr(target, "__name__") else ""
        self.name = name or f"Thread-{next(_numbers)}{label}"
        self.daemon: bool = current_thread().daemon if daemon is None else daemon
        self.ident: int | None = None
        self._target, self._args, self._kwargs = target, args, kwargs or {}
        self._finished = Event()
        self._locals: dict[int, tuple[local, dict[str, Any]]] = {}

    def run(self) -> None:
        if self._target is not None:
            self._target(*self._args, **self._kwargs)

    def _adopt(self) -> Thread:
        self.ident = get_ident()
        _running[self.ident] = self
        return self

    def _live(self, started: _thread.LockType) -> None:
        self._adopt()
        started.release()
        try:
            self.run()
        except BaseException as error:
            excepthook(ExceptHookArgs(error, self))
        finally:
            del _running[get_ident()]
            self._locals.clear()
            self._finished.set()

    def start(self) -> None:
        if self.ident is not None:
            raise RuntimeError("threads can only be started once")
        started = _held_lock()
        _thread.start_new_thread(self._live, (started,))
        started.acquire()

    def join(self, timeout: float | None = None) -> None:
        if self.ident is None:
            raise RuntimeError("cannot join thread before it is started")
        if self is current_thread():
            raise RuntimeError("cannot join current thread")
        self._finished.wait(timeout)

    def is_alive(self) -> bool:
        return self.ident is not None and not self._finished.is_set()

    def __repr__(self) -> str:
        state = "initial" if self.ident is None else f"{'started' if self.is_alive() else 'stopped'} {self.ident}"
        return f"<{type(self).__name__}({self.name}, {state})>"


class Timer(Thread):
    def __init__(self, interval: float, function: Callable[..., object], args: Any = None, kwargs: Any = None) -> None:
        super().__init__(target=function, args=args or (), kwargs=kwargs)
        self.interval, self.finished = interval, Event()

    def cancel(self) -> None:
        self.finished.set()

    def run(self) -> None:
        if not self.finished.wait(self.interval):
            super().run()
        self.finished.set()


class local:
    """An object that has different attributes in each thread."""

    _local_arguments: tuple[tuple[Any, ...], dict[str, Any]]

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        self = object.__new__(cls)
        object.__setattr__(self, "_local_arguments", (args, kwargs))
        current_thread()._locals[id(self)] = self, {}
        return self

    def __getattribute__(self, name: str) -> Any:
        attributes = _attributes(self)
        if name == "__dict__":
            return attributes
        return attributes[name] if name in attributes else object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(getattr(type(self), name, None), property):
            object.__setattr__(self, name, value)
        else:
            _attributes(self)[name] = value

    def __delattr__(self, name: str) -> None:
        getattr(self, name)
        del _attributes(self)[name]


def _attributes(owner: local) -> dict[str, Any]:
    known = current_thread()._locals
    if id(owner) not in known:
        known[id(owner)] = owner, {}
        args, kwargs = object.__getattribute__(owner, "_local_arguments")
        type(owner).__init__(owner, *args, **kwargs)
    return known[id(owner)][1]


_main = Thread(name="MainThread", daemon=False)._adopt()


def main_thread() -> Thread:
    return _main


def current_thread() -> Thread:
    return _running.get(get_ident()) or Thread(name=f"Dummy-{next(_numbers)}", daemon=True)._adopt()


def enumerate() -> list[Thread]:
    return list(_running.values())


def active_count() -> int:
    return len(_running)


def _shutdown() -> None:
    """Wait for the threads that keep a program alive."""
    while others := [thread for thread in enumerate() if not thread.daemon and thread is not _main]:
        others[0].join()
