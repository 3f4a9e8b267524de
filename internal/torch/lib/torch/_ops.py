"""torch.ops: the operators under ATen's names, and those of torch.library."""

from __future__ import annotations

import torch
from torch import _aten
from torch._C import _has_torch_function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Operator:
    def __init__(self, library: str, name: str, function: Any) -> None:
        self._library, self.__name__ = library, name
        self._function = function

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if _has_torch_function(*args, *kwargs.values()):
            return torch.overrides._dispatch(self, args, kwargs)
        result = self._function(*args, **kwargs)
        return tuple(result) if isinstance(result, tuple) else result

    def __str__(self) -> str:
        return f"{self._library}.{self.__name__}"


class OpOverload(_Operator):
    """One signature of an operator, such as aten.add.Tensor."""

    def __init__(self, packet: OpOverloadPacket, overload: str, function: Any) -> None:
        super().__init__(packet._library, f"{packet.__name__}.{overload}", function)
        self.overloadpacket, self._overloadname = packet, overload

    def __repr__(self) -> str:
        return f"<OpOverload(op='{self.overloadpacket}', overload='{self._overloadname}')>"


class OpOverloadPacket(_Operator):
    """All the signatures of an operator. A call chooses among them."""

    def __getattr__(self, overload: str) -> OpOverload:
        if overload.startswith("_") or self._library != "aten":
            raise AttributeError(f"The underlying op of '{self}' has no overload name '{overload}'")
        return self._define(overload, _aten.find(self.__name__, overload))

    def _define(self, overload: str, function: Any) -> OpOverload:
        defined = vars(self)[overload] = OpOverload(self, overload, function)
        return defined

    def __repr__(self) -> str:
        return f"<OpOverloadPacket(op='{self}')>"


class _Namespace:
    def __init__(self, name: str) -> None:
        self.name = name

    def __getattr__(self, name: str) -> OpOverloadPacket:
        function = _aten.find(name) if self.name == "aten" else None
        if function is None:
            raise AttributeError(f"'_OpNamespace' '{self.name}' object has no attribute '{name}'")
        return vars(self).setdefault(name, OpOverloadPacket(self.name, name, function))


class _Libraries:
    aten = _Namespace("aten")

    def __getattr__(self, name: str) -> _Namespace:
        if name.startswith("__"):
            raise AttributeError(name)
        return vars(self).setdefault(name, _Namespace(name))

    def load_library(self, path: str) -> None:
        raise OSError(f"Could not load {path}: Magneto cannot run native extensions")


ops = _Libraries()


def find(library: str, name: str, overload: str = "") -> Any:
    """Gives the bare function of an operator that a stored program names, or None."""
    if library == "aten":
        return _aten.find(name, overload)
    space = vars(ops).get(library)
    packet = vars(space).get(name) if isinstance(space, _Namespace) else None
    return getattr(packet, overload, packet) if isinstance(packet, OpOverloadPacket) else None
