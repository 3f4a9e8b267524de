"""Variables whose values belong to the running context. Each thread starts in an empty one."""

from __future__ import annotations

import threading
from collections.abc import Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class Token:
    """What set returns, and reset takes."""

    MISSING = object()
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, var: ContextVar, old_value: Any) -> None:
        self.var, self.old_value, self._used = var, old_value, False


class Context(Mapping):
    def __init__(self) -> None:
        self._values: dict[ContextVar, Any] = {}

    def __getitem__(self, variable: ContextVar) -> Any:
        return self._values[variable]

    def __iter__(self) -> Iterator[ContextVar]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def copy(self) -> Context:
        duplicate = Context()
        duplicate._values.update(self._values)
        return duplicate

    def run(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        outer, _thread.context = _thread.context, self
        try:
            return function(*args, **keywords)
        finally:
            _thread.context = outer


class _Running(threading.local):
    def __init__(self) -> None:
        self.context = Context()


_thread = _Running()


def copy_context() -> Context:
    return _thread.context.copy()


class ContextVar:
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, name: str, *, default: Any = Token.MISSING) -> None:
        self.name, self._default = name, default

    def get(self, default: Any = Token.MISSING, /) -> Any:
        value = _thread.context._values.get(self, self._default if default is Token.MISSING else default)
        if value is Token.MISSING:
            raise LookupError(self)
        return value

    def set(self, value: Any, /) -> Token:
        token = Token(self, _thread.context._values.get(self, Token.MISSING))
        _thread.context._values[self] = value
        return token

    def reset(self, token: Token, /) -> None:
        if token._used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token.var is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        token._used = True
        _thread.context._values[self] = token.old_value
        if token.old_value is Token.MISSING:
            del _thread.context._values[self]

    def __repr__(self) -> str:
        return f"<ContextVar name={self.name!r} at {id(self):#x}>"
