"""The settings of graph capture, as `magneto config` lists them. Setting any other name is an error."""

from __future__ import annotations

import sys

from torch import _C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any, NoReturn

    def __getattr__(name: str) -> Any: ...
else:
    ModuleType = type(sys)

_TABLE = _C._settings_table()
_TARGETS = {name: row[2] for name, row in _TABLE.items() if row[1] == "alias"}
_KEYED = ("_forced_backend", "_forbids_breaks", *(name for name, row in _TABLE.items() if row[3]))
_forced_backend: object = None
_forbids_breaks = False
_KINDS = {int: int, float: (int, float), str: str, dict: dict, set: (set, frozenset, list, tuple)}


class patch:
    """Changes settings for a block, for each call of a function that it decorates, or for the tests of a class."""

    def __init__(self, first: str | dict[str, Any] | None = None, value: Any = None, /, **changes: Any) -> None:
        self._changes = {first: value} if isinstance(first, str) else {**(first or {}), **changes}
        self._saved: list[dict[str, Any]] = []

    def __enter__(self) -> None:
        saved = {name: getattr(_settings, name) for name in self._changes}
        _update(self._changes)
        self._saved.append(saved)

    def __exit__(self, *exception: object) -> None:
        _store(self._saved.pop())

    def __call__(self, function: Any) -> Any:
        from functools import wraps

        if isinstance(function, type) and hasattr(function, "setUpClass"):
            return self._around_tests(function)

        @wraps(function)
        def patched(*args: Any, **kwargs: Any) -> Any:
            with self:
                return function(*args, **kwargs)

        return patched

    def _around_tests(self, case: Any) -> type:
        def set_up(cls: type) -> None:
            self.__enter__()
            case.setUpClass.__func__(cls)

        def tear_down(cls: type) -> None:
            try:
                case.tearDownClass.__func__(cls)
            finally:
                self.__exit__()

        hooks: dict[str, Any] = {"setUpClass": classmethod(set_up), "tearDownClass": classmethod(tear_down)}
        return type(case.__name__, (case,), {"__module__": case.__module__, **hooks})


def get_config_copy() -> dict[str, Any]:
    values = {name: globals()[name] for name in _TABLE if name not in _TARGETS}
    return {name: value.copy() if isinstance(value, (set, list, dict)) else value for name, value in values.items()}


shallow_copy_dict = to_dict = get_config_copy


def get_type(config_name: str) -> type:
    return type(getattr(_settings, config_name))


def get_hash() -> bytes:
    """Gives a digest of the settings that change what is compiled."""
    import hashlib

    return hashlib.sha256(_key().encode()).digest()


def codegen_config() -> str:
    """Gives the statements that set what has been changed, where a literal can spell it."""
    plain = (bool, int, float, str, type(None))
    changed = {name: value for name, value in save_config_portable().items() if value != _TABLE[name][-1]}
    return "\n".join(f"{__name__}.{name} = {value!r}" for name, value in changed.items() if isinstance(value, plain))


def save_config_portable() -> dict[str, Any]:
    return {name: value for name, value in get_config_copy().items() if not name.startswith("_")}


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
    _C._set_compiler_key(_key())


def _key() -> str:
    return " ".join([str(globals()[name]) for name in _KEYED])


def _check(name: str, value: Any) -> None:
    if name not in _TABLE:
        _refuse(name)
    _, role, _, _, choices, default = _TABLE[name]
    if choices and value in choices:
        return
    if choices and value != default and not type(value) is type(default) is bool:
        raise ValueError(f"{__name__}.{name} must be one of {choices}, not {value!r}")
    kinds: Any = object if hasattr(value, "__fspath__") and type(default) is str else _KINDS.get(type(default), object)
    if role == "acts" and not isinstance(value, kinds):
        raise TypeError(f"{__name__}.{name} must be of type {type(default).__name__}, not {type(value).__name__}")
    if name == "compiled_autograd_kwargs_override" and {*value} - {"fullgraph"}:
        raise ValueError(f"{__name__}.{name} may only have the key 'fullgraph'")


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
        return sorted(
            {*_TABLE, *(name for name, value in globals().items() if name.islower() and name[0] != "_")}
            - {"annotations", "sys"}
        )


_settings = sys.modules[__name__]
_store({name: row[0] for name, row in _TABLE.items() if name not in _TARGETS})
_settings.__class__ = _Settings
