"""Functions to call when the program ends."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_calls: list[tuple[Callable[..., object], tuple[Any, ...], dict[str, Any]]] = []


def register(func: Any, /, *args: Any, **keywords: Any) -> Any:
    if not callable(func):
        raise TypeError("the first argument must be callable")
    _calls.append((func, args, keywords))
    return func


def unregister(func: object, /) -> None:
    _calls[:] = [call for call in _calls if call[0] != func]


def _run_exitfuncs() -> None:
    while _calls:
        function, args, keywords = _calls.pop()
        try:
            function(*args, **keywords)
        except BaseException as error:
            print(f"Exception ignored in atexit callback {function!r}:", file=sys.stderr)
            sys.excepthook(type(error), error, error.__traceback__)
