"""The settings of graph capture, as `magneto config` lists them. Setting any other name is an error."""

from __future__ import annotations

import sys

from torch import _C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any, NoReturn

    def __getattr__(name: str) -> Any: ...
else:
    ModuleType = type(sys)

_TABLE = _C._settings_table()
_TARGETS = {name: row[2] for name, row in _TABLE.items() if row[1] == "alias"}
_KEYED = tuple(name for name, row in _TABLE.items() if row[3])
_forced_backend: object = None


class patch:
    """Changes settings for a block, or for each call of a function that it decorates."""

    def __init__(self, first: str | dict[str, Any] | None = None, value: Any = None, /, **changes: Any) -> None:
        self._changes = {first: value} if isinstance(first, str) else {**(first or {}), **changes}
        self._saved: list[dict[str, Any]] = []

    def __enter__(self) -> None:
        saved = {name: getattr(_settings, name) for name in self._changes}
        _update(self._changes)
        self._saved.append(saved)

    def __exit__(self, *exception: object) -> None:
        _store(self._saved.pop())

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        from functools import wraps

        @wraps(function)
        def patched(*args: Any, **kwargs: Any) -> Any:
            with self:
                return function(*args, **kwargs)

        return patched


def get_config_copy() -> dict[str, Any]:
    values = {name: globals()[name] for name in _TABLE if name not in _TARGETS}
    return {name: value.copy() if isinstance(value, (set, list, dict)) else value for name, value in values.items()}


def save_config() -> bytes:
    import pickle

    ignored = _settings._save_config_ignore
    return pickle.dumps({name: value for name, value in get_config_copy().items() if name not in ignored})


def load_config(saved: bytes | dict[str, Any]) -> None:
    import pickle

    _update(saved if isinstance(saved, dict) else pickle.loads(saved))


def _update(changes: dict[str, Any]) -> None:
    """Makes all the changes, or none."""
    for name, value in changes.items():
        _check(_TARGETS.get(name, name), value)
    _store(changes)


def _store(changes: dict[str, Any]) -> None:
    globals().update({_TARGETS.get(name, name): value for name, value in changes.items()})
    _C._set_compiler_key(" ".join([str(_forced_backend), *(str(globals()[name]) for name in _KEYED)]))


def _check(name: str, value: object) -> None:
    if name not in _TABLE:
        _refuse(name)
    first, role, _, _, choices = _TABLE[name]
    if choices and value not in choices:
        raise ValueError(f"{__name__}.{name} must be one of {choices}, not {value!r}")
    kinds = {int: int, str: str, set: (set, frozenset, list, tuple)}.get(type(first), object)
    if role == "acts" and not isinstance(value, kinds):  # type: ignore[arg-type]
        raise TypeError(f"{__name__}.{name} must be of type {type(first).__name__}, not {type(value).__name__}")
    if role == "missing" and value != first:
        import warnings

        warnings.warn(f"{__name__}.{name} is not implemented, so changing it has no effect", stacklevel=4)


def _refuse(name: str) -> NoReturn:
    advice = "" if name.startswith("__") else f". The nearest setting is {_C._nearest_setting(name)!r}"
    raise AttributeError(f"{__name__}.{name} does not exist{advice}")


class _Settings(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name not in _TARGETS:
            _refuse(name)
        return globals()[_TARGETS[name]]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__"):
            super().__setattr__(name, value)
        else:
            _update({name: value})

    def __delattr__(self, name: str) -> None:
        # unittest.mock deletes what it has patched, and then sets the old value again.
        _store({name: _TABLE[_TARGETS.get(name, name)][0]})

    def __dir__(self) -> list[str]:
        return sorted({*_TABLE, "get_config_copy", "load_config", "patch", "save_config"})


_settings = sys.modules[__name__]
_store({name: row[0] for name, row in _TABLE.items() if name not in _TARGETS})
_settings.__class__ = _Settings
