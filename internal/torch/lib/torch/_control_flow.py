"""Branches and loops on the values in tensors that, unlike `if` and `while`, stay in a compiled graph."""

from __future__ import annotations

from torch import _C, Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any


def _flatten(value: Any, leaves: list[Any]) -> Any:
    """Moves what is in nested tuples, lists and dicts to leaves, and gives the form that is left."""
    if isinstance(value, dict):
        return dict, tuple((key, _flatten(item, leaves)) for key, item in value.items())
    if isinstance(value, (tuple, list)):
        return type(value), tuple(_flatten(item, leaves) for item in value)
    if value is not None:
        leaves.append(value)
    return value is not None


def _rebuild(form: Any, leaves: Iterator[Tensor]) -> Any:
    if isinstance(form, bool):
        return next(leaves) if form else None
    kind, parts = form
    if kind is dict:
        return {key: _rebuild(part, leaves) for key, part in parts}
    items = [_rebuild(part, leaves) for part in parts]
    return kind(*items) if hasattr(kind, "_fields") else kind(items)


def _split(value: Any) -> tuple[list[Any], Any]:
    leaves: list[Any] = []
    return leaves, _flatten(value, leaves)


def _checked(predicate: Any) -> Any:
    if not isinstance(predicate, (bool, int, Tensor)) or (isinstance(predicate, Tensor) and predicate.numel() != 1):
        raise RuntimeError(f"Expected pred to be bool or single-element tensor, but got {predicate}.")
    return predicate


def _check_call(first: object, second: object, operands: object) -> None:
    kind: type[Exception] = RuntimeError
    if callable(first) and callable(second) and isinstance(operands, (tuple, list)):
        return
    if _C._is_inside_compiled():
        from torch._dynamo.exc import CondOpArgsMismatchError

        kind = CondOpArgsMismatchError
    raise kind("Expect two callables, and operands to be a tuple of possibly nested dict/list/tuple of tensors.")


def cond(pred: Any, true_fn: Callable[..., Any], false_fn: Callable[..., Any], operands: Sequence[Any] = ()) -> Any:
    """`true_fn(*operands) if pred else false_fn(*operands)`. Both must be pure, and give tensors of the same kinds."""
    _check_call(true_fn, false_fn, operands)
    if isinstance(_checked(pred), Tensor):
        captured = _C._cond(pred, lambda: _split(true_fn(*operands)), lambda: _split(false_fn(*operands)))
        if captured is not None:
            return _rebuild(captured[1], iter(captured[0]))
    return true_fn(*operands) if pred else false_fn(*operands)


def while_loop(cond_fn: Callable[..., Any], body_fn: Callable[..., Any], carried_inputs: Sequence[Any]) -> Any:
    """Replaces the inputs with `body_fn(*inputs)` for as long as `cond_fn(*inputs)` is true, and gives the last."""
    _check_call(cond_fn, body_fn, carried_inputs)
    state = tuple(carried_inputs)
    leaves, form = _split(state)

    def step(*values: Any) -> tuple[Any, ...]:
        results = body_fn(*values)
        return (results,) if isinstance(results, Tensor) else tuple(results)

    captured = _C._while_loop(
        lambda *tensors: _split(_checked(cond_fn(*_rebuild(form, iter(tensors))))),
        lambda *tensors: _split(step(*_rebuild(form, iter(tensors)))),
        leaves,
        form,
    )
    if captured is not None:
        return _rebuild(form, iter(captured))
    while _checked(cond_fn(*state)):
        state = step(*state)
    return state
