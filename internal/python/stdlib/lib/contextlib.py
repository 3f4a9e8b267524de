"""Tools for with statements."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from functools import wraps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

_subscriptable: Any = classmethod(type(list[int]))


def _has_methods(cls: type, *names: str) -> Any:
    return all(getattr(cls, name, None) is not None for name in names) or NotImplemented


class AbstractContextManager(ABC):
    __slots__ = ()
    __class_getitem__ = _subscriptable

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, kind: Any, error: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        return _has_methods(other, "__enter__", "__exit__") if cls is AbstractContextManager else NotImplemented


class AbstractAsyncContextManager(ABC):
    __slots__ = ()
    __class_getitem__ = _subscriptable

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        return _has_methods(other, "__aenter__", "__aexit__") if cls is AbstractAsyncContextManager else NotImplemented


class ContextDecorator:
    """Lets a context manager decorate a function."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Callable[..., Any]) -> Any:
        @wraps(func)
        def inner(*args: Any, **keywords: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **keywords)

        return inner


class AsyncContextDecorator(ContextDecorator):
    def __call__(self, func: Callable[..., Any]) -> Any:
        @wraps(func)
        async def inner(*args: Any, **keywords: Any) -> Any:
            async with self._recreate_cm():
                return await func(*args, **keywords)

        return inner


class _FromGenerator:
    def __init__(self, func: Callable[..., Any], args: tuple[Any, ...], kwds: dict[str, Any]) -> None:
        self.gen = func(*args, **kwds)
        self.func, self.args, self.kwds = func, args, kwds

    def _recreate_cm(self) -> Any:
        return type(self)(self.func, self.args, self.kwds)


def _came_back(raised: BaseException, thrown: BaseException | None) -> bool:
    """Tell whether a generator only passed on what was thrown into it."""
    converted = isinstance(thrown, (StopIteration, StopAsyncIteration)) and isinstance(raised, RuntimeError)
    return raised is thrown or converted and raised.__cause__ is thrown


class _GeneratorContextManager(_FromGenerator, ContextDecorator):
    def __enter__(self) -> Any:
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if kind is None:
            for _ in self.gen:
                raise RuntimeError("generator didn't stop")
            return False
        try:
            self.gen.throw(kind() if error is None else error)
        except StopIteration as stop:
            return stop is not error
        except BaseException as raised:
            if not _came_back(raised, error):
                raise
            error.__traceback__ = traceback
            return False
        raise RuntimeError("generator didn't stop after throw()")


class _AsyncGeneratorContextManager(_FromGenerator, AsyncContextDecorator):
    async def __aenter__(self) -> Any:
        async for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        try:
            await (anext(self.gen) if kind is None else self.gen.athrow(error))
        except StopAsyncIteration as stop:
            return kind is not None and stop is not error
        except BaseException as raised:
            if not _came_back(raised, error):
                raise
            error.__traceback__ = traceback
            return False
        raise RuntimeError("generator didn't stop" + ("" if kind is None else " after athrow()"))


def contextmanager(func: Callable[..., Any]) -> Any:
    """Make a context manager of a generator that yields once."""
    return wraps(func)(lambda *args, **keywords: _GeneratorContextManager(func, args, keywords))


def asynccontextmanager(func: Callable[..., Any]) -> Any:
    return wraps(func)(lambda *args, **keywords: _AsyncGeneratorContextManager(func, args, keywords))


class nullcontext:
    __class_getitem__ = _subscriptable

    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *details: Any) -> None:
        pass

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *details: Any) -> None:
        pass


class closing(nullcontext):
    def __exit__(self, *details: Any) -> None:
        self.enter_result.close()


class aclosing(nullcontext):
    async def __aexit__(self, *details: Any) -> None:
        await self.enter_result.aclose()


class suppress:
    def __init__(self, *exceptions: Any) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if isinstance(error, BaseExceptionGroup) and not isinstance(error, self._exceptions):
            if (rest := error.split(self._exceptions)[1]) is not None:
                raise rest
            return True
        return kind is not None and issubclass(kind, self._exceptions)


class _Replacing:
    """Puts a value in place for a while. It may be entered again inside itself."""

    def __init__(self, value: Any) -> None:
        self._value = value
        self._saved: list[Any] = []

    def _exchange(self, value: Any) -> Any:
        raise NotImplementedError

    def __enter__(self) -> Any:
        self._saved.append(self._exchange(self._value))
        return self._value

    def __exit__(self, *details: Any) -> None:
        self._exchange(self._saved.pop())


class redirect_stdout(_Replacing):
    def _exchange(self, value: Any) -> Any:
        old, sys.stdout = sys.stdout, value
        return old


class redirect_stderr(_Replacing):
    def _exchange(self, value: Any) -> Any:
        old, sys.stderr = sys.stderr, value
        return old


class chdir(_Replacing):
    def _exchange(self, value: Any) -> Any:
        import os

        old = os.getcwd()
        os.chdir(value)
        return old


class _Unwinding:
    """The exception in flight while a stack of exit callbacks runs."""

    def __init__(self, error: BaseException | None) -> None:
        self.original = self.error = error

    def details(self) -> tuple[Any, Any, Any]:
        error = self.error
        return (None, None, None) if error is None else (type(error), error, error.__traceback__)

    def replace(self, raised: BaseException) -> None:
        if raised is not self.error and raised.__context__ in (None, self.original):
            raised.__context__ = self.error
        self.error = raised

    def finish(self) -> bool:
        if self.error is None or self.error is self.original:
            return self.error is not self.original
        context = self.error.__context__
        try:
            raise self.error
        finally:
            self.error.__context__ = context


class _Stack:
    def __init__(self) -> None:
        self._exits: list[tuple[Callable[..., Any], bool]] = []  # each with whether to await it

    def enter_context(self, cm: Any) -> Any:
        cls = type(cm)
        if _has_methods(cls, "__enter__", "__exit__") is NotImplemented:
            name = f"{cls.__module__}.{cls.__qualname__}"
            raise TypeError(f"'{name}' object does not support the context manager protocol")
        result = cm.__enter__()
        self.push(cm)
        return result

    def push(self, exit: Any) -> Any:
        self._exits.append((getattr(exit, "__exit__", exit), False))
        return exit

    def callback(self, callback: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        def call(*details: Any) -> None:
            callback(*args, **keywords)

        self.push(call)
        return callback

    def pop_all(self) -> Self:
        other = type(self)()
        other._exits, self._exits = self._exits, []
        return other


class ExitStack(_Stack):
    """A context manager that holds any number of others."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        state = _Unwinding(error)
        while self._exits:
            try:
                if self._exits.pop()[0](*state.details()):
                    state.error = None
            except BaseException as raised:
                state.replace(raised)
        return state.finish()

    def close(self) -> None:
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack):
    async def enter_async_context(self, cm: Any) -> Any:
        result = await cm.__aenter__()
        self.push_async_exit(cm)
        return result

    def push_async_exit(self, exit: Any) -> Any:
        self._exits.append((getattr(exit, "__aexit__", exit), True))
        return exit

    def push_async_callback(self, callback: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        async def call(*details: Any) -> None:
            await callback(*args, **keywords)

        self.push_async_exit(call)
        return callback

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        state = _Unwinding(error)
        while self._exits:
            leave, awaited = self._exits.pop()
            try:
                result = leave(*state.details())
                if await result if awaited else result:
                    state.error = None
            except BaseException as raised:
                state.replace(raised)
        return state.finish()

    async def aclose(self) -> None:
        await self.__aexit__(None, None, None)
