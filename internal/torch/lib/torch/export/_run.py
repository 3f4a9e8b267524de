"""What the source of an exported program calls, under the name __run__."""

from __future__ import annotations

import math
import operator
from builtins import complex as complex
from collections import OrderedDict, deque, namedtuple
from math import nan as nan

import torch
from torch import Tensor, _numbers, _ops
from torch.export._higher_order import OPERATORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

cpu = torch.device("cpu")

_DECOMPOSE = ". Save the result of run_decompositions(), which has no calls of transforms such as vmap"
_ARITHMETIC = "add and_ eq floordiv ge gt le lshift lt mod mul ne neg or_ pos pow rshift sub truediv"
_ON_NUMBERS: dict[str, Any] = {
    **{"_operator." + name: getattr(operator, name) for name in _ARITHMETIC.split()},
    **{"math." + name: getattr(math, name) for name in ("ceil", "floor", "log2", "sqrt", "trunc")},
    **{"torch." + name: value for name, value in vars(_numbers).items() if name.startswith("sym_")},
    **{function.__name__: function for function in (abs, float, int, max, min, round)},
    "torch.sym_sqrt": math.sqrt,
    "torch._sym_sqrt": math.sqrt,
    "Max": max,
    "Min": min,
}


def _find(target: str) -> Any:
    match target.split("."):
        case ["torch", "ops", "higher_order", name]:
            return OPERATORS.get(name)
        case ["torch", "ops", "aten", "view", "default"]:
            # The graph's views were chosen for the strides of the device that it was exported on.
            return _ops.find("aten", "reshape")
        case ["torch", "ops", "aten", "detach_", "default"]:
            # Later nodes use the result, and this form does not break a compiled graph.
            return Tensor.detach
        case ["torch", "ops", library, name, overload]:
            return _ops.find(library, name, overload)
    return _ON_NUMBERS.get(target)


def operators(*targets: str) -> list[Any]:
    found = [_find(target) for target in targets]
    if missing := [target for target, function in zip(targets, found) if function is None]:
        advice = "" if all(name.startswith("torch.ops.") for name in missing) else _DECOMPOSE
        raise NotImplementedError("it needs operators that are not implemented: " + ", ".join(missing) + advice)
    return found


def refuse(condition: str, found: object) -> NoReturn:
    raise AssertionError(f"Guard failed: {condition}" + ("" if found is None else f" (got {found!r})"))


def same(value: object, constant: object) -> bool:
    return not isinstance(value, Tensor) and (value == constant or (value != value and constant != constant))


def sizes(tensor: object, path: str, rank: int, dynamic: tuple[int, ...]) -> Any:
    if not isinstance(tensor, Tensor):
        raise TypeError(f"{path} must be a tensor, not {type(tensor).__name__}")
    for dim in dynamic:
        torch._C._expect_dynamic(tensor, dim)
    if tensor.dim() != rank:
        refuse(f"{path}.dim() == {rank}", tensor.dim())
    return tensor.shape


def overwrite(tensor: Tensor, value: Tensor) -> None:
    with torch.set_grad_enabled(torch.is_grad_enabled() and not (tensor.is_leaf and tensor.requires_grad)):
        tensor.copy_(value)


def children(node: Any, path: str, kind: str, wanted: int | list[Any]) -> list[Any]:
    """Takes an argument apart, given its length or its keys. A dict may stand for any record."""
    if isinstance(node, dict):
        if isinstance(wanted, list) and len(node) == len(wanted) and all(key in node for key in wanted):
            return [node[key] for key in wanted]
    elif isinstance(node, (tuple, list, deque)):
        if len(node) == (wanted if isinstance(wanted, int) else len(wanted)):
            return list(node)
    elif isinstance(wanted, list) and all(hasattr(node, str(key)) for key in wanted):
        return [getattr(node, key) for key in wanted]
    contents = f"{wanted} items" if isinstance(wanted, int) else f"the keys {wanted}"
    raise ValueError(f"{path} must be a {kind.removeprefix('builtins.')} with {contents}, as it was for the export")


class Record(dict):  # type: ignore[type-arg]
    """Stands for a result's class that is not here, such as a ModelOutput of transformers.

    Its fields can be read as attributes, by key and by position.
    """

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return self[name]

    def __getitem__(self, key: Any) -> Any:
        return self.to_tuple()[key] if isinstance(key, (int, slice)) else super().__getitem__(key)

    def to_tuple(self) -> tuple[Any, ...]:
        return tuple(self.values())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in self.items())})"


def builder(kind: str, context: Any, keys: list[Any]) -> Callable[[list[Any]], Any]:
    """Gives a function that makes a container of a result from its children."""
    from torch.utils import _pytree

    if kind in _pytree._stored:
        return lambda items: _pytree._stored[kind](items, context)
    if kind == "collections.namedtuple" and keys:
        return namedtuple(context.rpartition(".")[2], keys, rename=True)._make  # type: ignore[attr-defined, no-any-return]
    if not keys:
        return tuple

    record: Any = OrderedDict
    if not kind.startswith("collections."):
        record = type(kind.rpartition(".")[2], (Record,), {})
        _pytree.register_pytree_node(
            record, lambda node: (list(node.values()), list(node)), lambda items, names: record(zip(names, items))
        )
    return lambda items: record(zip(keys, items))
