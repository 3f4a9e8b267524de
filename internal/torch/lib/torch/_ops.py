"""torch.ops.aten: the operators under ATen's names."""

from __future__ import annotations

import torch
from torch._C import _has_torch_function, _operator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Operator:
    def __init__(self, name: str, function: Any) -> None:
        self.__name__ = name
        self._function = function

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if _has_torch_function(*args, *kwargs.values()):
            return torch.overrides._dispatch(self, args, kwargs)
        result = self._function(*args, **kwargs)
        return tuple(result) if isinstance(result, tuple) else result

    def __str__(self) -> str:
        return "aten." + self.__name__


class OpOverload(_Operator):
    """One signature of an operator, such as aten.add.Tensor."""

    def __init__(self, packet: OpOverloadPacket, overload: str) -> None:
        name = packet.__name__
        super().__init__(f"{name}.{overload}", _operator(name, overload) or packet._function)
        self.overloadpacket, self._overloadname = packet, overload

    def __repr__(self) -> str:
        return f"<OpOverload(op='{self.overloadpacket}', overload='{self._overloadname}')>"


class OpOverloadPacket(_Operator):
    """All the signatures of an operator. A call chooses among them."""

    def __getattr__(self, overload: str) -> OpOverload:
        if overload.startswith("_"):
            raise AttributeError(overload)
        return vars(self).setdefault(overload, OpOverload(self, overload))

    def __repr__(self) -> str:
        return f"<OpOverloadPacket(op='{self}')>"


class _Namespace:
    def __getattr__(self, name: str) -> OpOverloadPacket:
        # What only reads metadata is a method, and not in the table.
        function = _operator(name) or vars(torch._C.TensorBase).get(name.removeprefix("sym_"))
        if not callable(function) or name.startswith("__"):
            raise AttributeError(f"'_OpNamespace' 'aten' object has no attribute '{name}'")
        return vars(self).setdefault(name, OpOverloadPacket(name, function))


class _Libraries:
    aten = _Namespace()

    def __getattr__(self, name: str) -> object:
        raise AttributeError(f"torch.ops.{name} is not implemented: aten is the only library of operators")


ops = _Libraries()
