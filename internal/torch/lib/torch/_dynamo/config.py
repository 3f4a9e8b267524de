"""The settings of graph capture. Setting a name that is not listed here is an error."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any
else:
    ModuleType = type(sys)

# How many segments may begin at one place before that place runs eagerly.
recompile_limit = 8
fail_on_recompile_limit_hit = False
error_on_recompile = False
# Whether a size or number that changes between calls becomes symbolic.
automatic_dynamic_shapes = True

# Programs often set these. They steer parts of PyTorch's compiler that have no counterpart here.
accumulated_recompile_limit = 256
allow_unspec_int_on_nn_module = False
assume_static_by_default = True
capture_dynamic_output_shape_ops = False
capture_scalar_outputs = False
inline_inbuilt_nn_modules = True
optimize_ddp = True
suppress_errors = False
verbose = False

_ALIASES = {
    "cache_size_limit": "recompile_limit",
    "accumulated_cache_size_limit": "accumulated_recompile_limit",
    "fail_on_cache_limit_hit": "fail_on_recompile_limit_hit",
}


class patch:
    """Changes settings for a block, or for each call of a function that it decorates."""

    def __init__(self, first: str | dict[str, Any] | None = None, value: Any = None, /, **changes: Any) -> None:
        self._changes = {first: value} if isinstance(first, str) else {**(first or {}), **changes}
        self._saved: list[dict[str, Any]] = []

    def __enter__(self) -> None:
        self._saved.append({name: getattr(_settings, name) for name in self._changes})
        _update(self._changes)

    def __exit__(self, *exception: object) -> None:
        _update(self._saved.pop())

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        from functools import wraps

        @wraps(function)
        def patched(*args: Any, **kwargs: Any) -> Any:
            with self:
                return function(*args, **kwargs)

        return patched


def _update(changes: dict[str, Any]) -> None:
    for name, value in changes.items():
        setattr(_settings, name, value)


class _Settings(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name not in _ALIASES:
            raise AttributeError(f"{self.__name__}.{name} does not exist")
        return getattr(self, _ALIASES[name])

    def __setattr__(self, name: str, value: Any) -> None:
        getattr(self, name)
        vars(self)[_ALIASES.get(name, name)] = value


_settings = sys.modules[__name__]
_settings.__class__ = _Settings
