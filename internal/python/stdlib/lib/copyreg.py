"""What copy and pickle use to take objects apart and rebuild them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

dispatch_table: dict[type, Callable[[Any], Any]] = {}


def pickle(ob_type: type, pickle_function: Callable[[Any], Any], constructor_ob: Any = None) -> None:
    """Register the function that reduces instances of a class."""
    if not callable(pickle_function):
        raise TypeError("reduction functions must be callable")
    dispatch_table[ob_type] = pickle_function


def __newobj__(cls: Any, *args: Any) -> Any:
    return cls.__new__(cls, *args)


def __newobj_ex__(cls: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    return cls.__new__(cls, *args, **keywords)


def _reconstructor(cls: type, base: Any, state: Any) -> Any:
    """Rebuild an object from a pickle of protocol 0 or 1."""
    if base is object:
        return object.__new__(cls)
    instance = base.__new__(cls, state)
    if base.__init__ is not object.__init__:
        base.__init__(instance, state)
    return instance
