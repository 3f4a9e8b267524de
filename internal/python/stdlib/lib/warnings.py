"""Warnings, and the filters that decide what becomes of them."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ACTIONS = ("error", "ignore", "always", "all", "default", "module", "once")

# Each filter is (action, message pattern, category, module pattern or name, line). The first that fits decides.
filters: list[tuple[str, Any, type[Warning], Any, int]] = [
    ("default", None, DeprecationWarning, "__main__", 0),
    ("ignore", None, DeprecationWarning, None, 0),
    ("ignore", None, PendingDeprecationWarning, None, 0),
    ("ignore", None, ImportWarning, None, 0),
    ("ignore", None, ResourceWarning, None, 0),
]
_shown: set[tuple[Any, ...]] = set()
_recordings: list[list[WarningMessage]] = []


class WarningMessage:
    """A warning that catch_warnings recorded."""

    def __init__(self, message: Warning, category: type[Warning], filename: str, lineno: int) -> None:
        self.message, self.category, self.filename, self.lineno = message, category, filename, lineno
        self.file = self.line = self.source = None


def warn(
    message: Any, category: Any = None, stacklevel: int = 1, source: Any = None, *, skip_file_prefixes: Any = ()
) -> None:
    category = type(message) if isinstance(message, Warning) else category or UserWarning
    if not (isinstance(category, type) and issubclass(category, Warning)):
        raise TypeError(f"category must be a Warning subclass, not '{type(category).__name__}'")
    frame: Any = sys._getframe(1)
    for _ in range(max(stacklevel, 2 if skip_file_prefixes else 1) - 1):
        frame = frame and frame.f_back
        while frame and frame.f_code.co_filename.startswith(skip_file_prefixes):
            frame = frame.f_back
    if frame is None:
        warn_explicit(message, category, "<sys>", 0, "sys")
    else:
        warn_explicit(message, category, frame.f_code.co_filename, frame.f_lineno, frame.f_globals.get("__name__"))


def _fits(pattern: Any, text: str) -> bool:
    return pattern is None or bool(pattern == text if isinstance(pattern, str) else pattern.match(text))


def _action(warning: Warning, module: str, lineno: int) -> str:
    for action, message, category, origin, line in filters:
        if isinstance(warning, category) and line in (0, lineno):
            if _fits(message, str(warning)) and _fits(origin, module):
                return action
    return "default"


def warn_explicit(
    message: Any, category: Any, filename: str, lineno: int, module: str | None = None, registry: Any = None
) -> None:
    warning = message if isinstance(message, Warning) else category(message)
    module = module or filename.removesuffix(".py")
    action = _action(warning, module, lineno)
    if action == "error":
        raise warning
    places = {"once": (), "module": (module,), "default": (module, lineno)}
    key = (str(warning), type(warning), places.get(action))
    if action == "ignore" or key in _shown:
        return
    if action in places:
        _shown.add(key)
    if _recordings:
        _recordings[-1].append(WarningMessage(warning, type(warning), filename, lineno))
    else:
        showwarning(warning, type(warning), filename, lineno)


def showwarning(message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: Any = None) -> None:
    (file or sys.stderr).write(formatwarning(message, category, filename, lineno, line))


def formatwarning(message: Any, category: Any, filename: str, lineno: int, line: str | None = None) -> str:
    from linecache import getline

    source = (getline(filename, lineno) if line is None else line).strip()
    return f"{filename}:{lineno}: {category.__name__}: {message}\n" + (f"  {source}\n" if source else "")


def filterwarnings(
    action: str, message: str = "", category: Any = Warning, module: str = "", lineno: int = 0, append: bool = False
) -> None:
    if action not in _ACTIONS:
        raise ValueError(f"invalid action: {action!r}")
    entry = (action, _pattern(message and f"(?i){message}"), category, _pattern(module), lineno)
    if entry in filters:
        filters.remove(entry)
    filters.insert(len(filters) if append else 0, entry)
    _shown.clear()


def _pattern(text: str) -> Any:
    return __import__("re", globals()).compile(text) if text else None


def simplefilter(action: str, category: Any = Warning, lineno: int = 0, append: bool = False) -> None:
    filterwarnings(action, category=category, lineno=lineno, append=append)


def resetwarnings() -> None:
    filters.clear()
    _shown.clear()


class catch_warnings:
    """Restores the filters on exit. With record, it gathers warnings in a list and shows none."""

    def __init__(self, *, record: bool = False, module: Any = None, action: str | None = None, **rule: Any) -> None:
        self._record, self._action, self._rule = record, action, rule

    def __enter__(self) -> list[WarningMessage] | None:
        self._saved = filters.copy(), showwarning
        _shown.clear()
        if self._action is not None:
            simplefilter(self._action, **self._rule)
        if not self._record:
            return None
        _recordings.append([])
        return _recordings[-1]

    def __exit__(self, *details: Any) -> None:
        filters[:], globals()["showwarning"] = self._saved
        _shown.clear()
        if self._record:
            _recordings.pop()


class deprecated:
    """Makes a function warn when it is called, or a class when it is instantiated."""

    def __init__(self, message: str, /, *, category: Any = DeprecationWarning, stacklevel: int = 1) -> None:
        self.message, self.category, self.stacklevel = message, category, stacklevel

    def __call__(self, target: Any, /) -> Any:
        from functools import wraps

        target.__deprecated__ = self.message
        if self.category is None:
            return target
        original = target.__new__ if isinstance(target, type) else target

        @wraps(original)
        def warning_first(*args: Any, **keywords: Any) -> Any:
            warn(self.message, self.category, self.stacklevel + 1)
            return original(args[0]) if original is object.__new__ else original(*args, **keywords)

        if original is target:
            return warning_first
        target.__new__ = staticmethod(warning_first)
        return target
