"""Shallow and deep copies."""

from __future__ import annotations

from copyreg import dispatch_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Error(Exception):
    pass


error = Error

_ABSENT = object()
_SAMPLES = (None, ..., NotImplemented, len, str.join, lambda: None, (lambda: None).__code__, list[int], int | str)
_ATOMIC = frozenset([bool, int, float, complex, str, bytes, range, property, *map(type, _SAMPLES)])


def _is_atomic(cls: type) -> bool:
    return cls in _ATOMIC or issubclass(cls, type) or cls.__module__ == "weakref" and cls.__name__ == "ReferenceType"


def copy(x: Any) -> Any:
    cls = type(x)
    if _is_atomic(cls) or cls in (tuple, frozenset, slice):
        return x
    if cls in (list, dict, set, bytearray):
        return x.copy()
    if (method := getattr(cls, "__copy__", None)) is not None:
        return method(x)
    return _rebuild(x, lambda part: part, {})


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    cls = type(x)
    if _is_atomic(cls):
        return x
    if memo is None:
        memo = {}
    if (result := memo.get(id(x), _ABSENT)) is not _ABSENT:
        return result
    # An id means something only while its object lives.
    memo.setdefault(id(memo), []).append(x)
    if cls in _DEEP_COPIERS:
        result = _DEEP_COPIERS[cls](x, memo)
    elif (method := getattr(x, "__deepcopy__", None)) is not None:
        result = method(memo)
    else:
        result = _rebuild(x, lambda part: deepcopy(part, memo), memo)
    memo[id(x)] = result
    return result


def _deep_list(x: list[Any], memo: dict[int, Any]) -> Any:
    result = memo[id(x)] = []
    result += [deepcopy(item, memo) for item in x]
    return result


def _deep_dict(x: dict[Any, Any], memo: dict[int, Any]) -> Any:
    result = memo[id(x)] = {}
    for key, value in x.items():
        result[deepcopy(key, memo)] = deepcopy(value, memo)
    return result


def _deep_tuple(x: tuple[Any, ...], memo: dict[int, Any]) -> Any:
    items = [deepcopy(item, memo) for item in x]
    unchanged = all(new is old for new, old in zip(items, x, strict=True))
    return memo.get(id(x), x if unchanged else tuple(items))


_DEEP_COPIERS: dict[type, Callable[[Any, dict[int, Any]], Any]] = {
    list: _deep_list,
    dict: _deep_dict,
    tuple: _deep_tuple,
    set: lambda x, memo: {deepcopy(item, memo) for item in x},
    frozenset: lambda x, memo: frozenset(deepcopy(item, memo) for item in x),
    slice: lambda x, memo: slice(*deepcopy((x.start, x.stop, x.step), memo)),
    bytearray: lambda x, memo: x.copy(),
}


def _rebuild(x: Any, copy_part: Callable[[Any], Any], memo: dict[int, Any]) -> Any:
    """Copy an object by the recipe that pickle would store."""
    if type(x).__name__ == "method":
        return type(x)(x.__func__, copy_part(x.__self__))
    reducer: Any = dispatch_table.get(type(x))
    recipe = reducer(x) if reducer else x.__reduce_ex__(4)
    if isinstance(recipe, str):
        return x
    make, args = recipe[:2]
    state, items, pairs = (*recipe[2:], None, None, None)[:3]
    result = memo[id(x)] = make(*map(copy_part, args))
    if state is not None:
        _set_state(result, copy_part(state))
    for item in items or ():
        result.append(copy_part(item))
    for key, value in pairs or ():
        result[copy_part(key)] = copy_part(value)
    return result


def _set_state(target: Any, state: Any) -> None:
    if hasattr(target, "__setstate__"):
        target.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) and len(state) == 2 else (state, None)
    if attributes:
        vars(target).update(attributes)
    for name, value in (slots or {}).items():
        setattr(target, name, value)


def replace(obj: Any, /, **changes: Any) -> Any:
    if not hasattr(type(obj), "__replace__"):
        raise TypeError(f"replace() does not support {type(obj).__name__} objects")
    return obj.__replace__(**changes)
