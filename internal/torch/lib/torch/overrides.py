"""The __torch_function__ protocol, by which subclasses, tensor-like objects and modes take over calls."""

from __future__ import annotations

from torch import Tensor
from torch._C import (
    _disabled_torch_function_impl,
    _function_modes,
    _has_torch_function,
    _override_level,
    _set_function_modes,
    _set_override_level,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, Self

_ALL, _MODES_ONLY, _NONE = range(3)
_SEQUENCES = list, tuple

has_torch_function = has_torch_function_unary = has_torch_function_variadic = _has_torch_function


def is_tensor_like(value: object) -> bool:
    return hasattr(type(value), "__torch_function__")


class DisableTorchFunctionSubclass:
    """Inside it, arguments do not take over calls. Modes still do."""

    _level = _MODES_ONLY

    def __enter__(self) -> None:
        self._before = _override_level()
        _set_override_level(max(self._before, self._level))

    def __exit__(self, *exception: object) -> None:
        _set_override_level(self._before)


class DisableTorchFunction(DisableTorchFunctionSubclass):
    """Inside it, nothing takes over calls."""

    _level = _NONE


class TorchFunctionMode:
    """While it is entered, its __torch_function__ gets every call. The mode is off inside that method."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        raise NotImplementedError

    def __enter__(self) -> Self:
        _set_function_modes((*_function_modes(), self))
        return self

    def __exit__(self, *exception: object) -> None:
        _set_function_modes(_function_modes()[:-1])


class BaseTorchFunctionMode(TorchFunctionMode):
    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        return func(*args, **(kwargs or {}))


def _overriders(arguments: Iterable[Any]) -> list[Any]:
    """The first argument of each type that overrides, from left to right but with subclasses before their bases."""
    found: list[Any] = []
    for argument in arguments if _override_level() == _ALL else ():
        kind = type(argument)
        if kind is Tensor or argument is None:
            continue
        if getattr(kind, "__torch_function__", _disabled_torch_function_impl) is _disabled_torch_function_impl:
            continue
        if not found:
            found.append(argument)
        elif kind not in map(type, found):
            bases = [at for at, other in enumerate(found) if issubclass(kind, type(other))]
            found.insert(min(bases, default=len(found)), argument)
    return found


def _ask_mode(func: Callable[..., Any], types: tuple[type, ...], args: Any, kwargs: dict[str, Any]) -> Any:
    stack = _function_modes()
    if not stack or _override_level() == _NONE:
        return NotImplemented
    _set_function_modes(stack[:-1])
    try:
        return stack[-1].__torch_function__(func, types, args, kwargs)
    finally:
        _set_function_modes(stack)


def handle_torch_function(
    public_api: Callable[..., Any], relevant_args: Iterable[Any], *args: Any, **kwargs: Any
) -> Any:
    """Offers a call to the innermost mode, and then to the arguments that override it."""
    overriders = _overriders(relevant_args)
    types = tuple(map(type, overriders))
    result = _ask_mode(public_api, types, args, kwargs)
    for overrider in overriders:
        if result is NotImplemented:
            result = overrider.__torch_function__(public_api, types, args, kwargs)
    if result is NotImplemented and not (name := getattr(public_api, "__name__", "")).startswith("__"):
        raise TypeError(f"no implementation found for '{name}' on types that implement __torch_function__: {[*types]}")
    return result


def _dispatch(func: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    """Natives call this once they have seen that something overrides them."""
    relevant: list[Any] = []
    for argument in (*args, *kwargs.values()):
        if isinstance(argument, _SEQUENCES):
            relevant += argument
        else:
            relevant.append(argument)
    return handle_torch_function(func, relevant, *args, **kwargs)


def _keep_subclass(cls: type, func: Callable[..., Any], types: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    if not all(issubclass(cls, kind) for kind in types):
        return NotImplemented
    with DisableTorchFunctionSubclass():
        return _recast(func(*args, **kwargs), cls)


def _recast(result: Any, cls: type) -> Any:
    if isinstance(result, Tensor):
        return result if isinstance(result, cls) else result.as_subclass(cls)
    if isinstance(result, (tuple, list)):
        return type(result)([_recast(item, cls) for item in result])
    return result
