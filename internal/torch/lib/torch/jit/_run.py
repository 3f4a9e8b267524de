"""What the source of a TorchScript archive calls, under the name __run__. Any name that it does not set is here."""

from __future__ import annotations

from builtins import bool as bool
from builtins import complex as complex
from builtins import float as float
from builtins import getattr as getattr
from builtins import int as int
from builtins import print as print
from builtins import range as range
from builtins import sorted as sorted
from builtins import str as str
from collections import namedtuple
from math import inf as inf
from math import nan as nan

import torch
from torch import Tensor
from torch.jit._module import RecursiveScriptModule
from torch.jit._operators import as_dtype as as_dtype
from torch.jit._operators import as_layout as as_layout
from torch.jit._operators import as_memory_format as as_memory_format
from torch.jit._operators import device as device
from torch.jit._operators import find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn


def _missing(name: str) -> Callable[..., NoReturn]:
    def refuse(*args: object, **kwargs: object) -> NoReturn:
        raise NotImplementedError(f"the TorchScript operator {name.replace('.', '::')} is not implemented")

    return refuse


def operators(*names: str) -> list[Any]:
    """Scripted code has branches that never run, so a missing operator fails only when it is called."""
    return [find(*name.split(".")) or _missing(name) for name in names]


def undefined(name: str) -> NoReturn:
    raise NotImplementedError(f"the archive does not define {name.removeprefix('__torch__.')}")


def define(kind: str, qualified: str, fields: list[str], members: dict[str, Any]) -> Any:
    name = qualified.rpartition(".")[2]
    if kind == "Enum":
        from enum import Enum

        return Enum(name, members)  # type: ignore[misc]
    if kind == "NamedTuple":
        return namedtuple(name, fields, rename=True)
    if kind == "Module":
        return type(name, (RecursiveScriptModule,), {"original_name": name, **members})
    return type(name, (), members)


def number(value: Any) -> Any:
    return value.item() if isinstance(value, Tensor) else value


def truncated(a: int, b: int) -> int:
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def fork(function: Callable[..., Any], *args: Any) -> Any:
    """Runs at once, so a future is its result."""
    return function(*args)


_TYPES: dict[str, Any] = {
    "Any": object,
    "Device": torch.device,
    "Dict": dict,
    "List": list,
    "None": type(None),
    "NoneType": type(None),
    "Tensor": Tensor,
    "Tuple": tuple,
    "number": (int, float, complex),
    **{kind.__name__: kind for kind in (bool, complex, dict, float, int, list, str, tuple)},
}


def is_instance(value: Any, kind: Any) -> bool:
    match kind:
        case ("Union", *alternatives):
            return any(is_instance(value, alternative) for alternative in alternatives)
        case ("Optional", present):
            return value is None or is_instance(value, present)
        case ("List", item):
            return isinstance(value, list) and all(is_instance(each, item) for each in value)
        case ("Tuple", *items):
            return isinstance(value, tuple) and len(value) == len(items) and all(map(is_instance, value, items))
        case ("Dict", key, item):
            return isinstance(value, dict) and all(is_instance(pair, ("Tuple", key, item)) for pair in value.items())
        case "int":
            return type(value) is int
    return isinstance(value, _TYPES.get(kind, kind))
