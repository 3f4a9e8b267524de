"""The operators of an exported program that take graphs. Each graph, and each of these, returns a tuple."""

from __future__ import annotations

import torch
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Results = tuple[Any, ...]
    Graph = Callable[..., Results]


def _while_loop(test: Graph, body: Graph, carried: Sequence[Any], others: Sequence[Any]) -> Any:
    return torch.while_loop(lambda *state: test(*state, *others)[0], lambda *state: body(*state, *others), carried)


def _stacked(rows: Sequence[Sequence[Tensor]]) -> Results:
    return tuple(torch.stack(column) for column in zip(*rows))


def _map(body: Graph, mapped: Sequence[Tensor], others: Sequence[Any]) -> Results:
    return _stacked([body(*row, *others) for row in zip(*mapped)])


def _scan(body: Graph, first: Sequence[Tensor], scanned: Sequence[Tensor], others: Sequence[Any]) -> Results:
    carried, rows = first, []
    for row in zip(*scanned):
        results = body(*carried, *row, *others)
        carried = results[: len(first)]
        rows.append(results[len(first) :])
    return (*carried, *_stacked(rows))


def _with_grad_mode(enabled: bool, body: Graph, *operands: Any) -> Results:
    with torch.set_grad_enabled(enabled):
        return body(*operands)


def _with_autocast(device: str, dtype: Any, enabled: bool, cached: object, body: Graph, *operands: Any) -> Results:
    with torch.autocast("cpu", dtype, enabled):
        return body(*operands)


def _with_effects(token: None, operator: Callable[..., Any], *args: Any, **kwargs: Any) -> Results:
    results = operator(*args, **kwargs)
    return (token, *results) if isinstance(results, (tuple, list)) else (token, results)


OPERATORS: dict[str, Any] = {
    "cond": torch.cond,
    "while_loop": _while_loop,
    "map_impl": _map,
    "scan": _scan,
    "wrap_with_set_grad_enabled": _with_grad_mode,
    "wrap_with_autocast": _with_autocast,
    "with_effects": _with_effects,
}
