"""The tensors that a module registers when they are assigned to it."""

from __future__ import annotations

import torch
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Parameter(Tensor):
    """A tensor that a module lists among its parameters. Operators give plain tensors of it."""

    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, data: Tensor | None = None, requires_grad: bool = True) -> Any:
        if data is not None and hasattr(data, "_int8_parts"):
            return data.detach()
        return Tensor._make_subclass(cls, torch.empty(0) if data is None else data, requires_grad)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        if id(self) not in memo:
            memo[id(self)] = type(self)(self.data.clone(), self.requires_grad)
        return memo[id(self)]

    def __reduce_ex__(self, protocol: Any) -> Any:
        from collections import OrderedDict

        from torch._utils import _rebuild_parameter

        return _rebuild_parameter, (self.data, self.requires_grad, OrderedDict())

    def __repr__(self) -> str:
        return "Parameter containing:\n" + super().__repr__()


class _BufferType(type):
    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, Tensor) and getattr(instance, "_is_buffer", False)


class Buffer(metaclass=_BufferType):
    """Marks a tensor as state that is saved and converted with its module, but not trained."""

    persistent: bool

    def __new__(cls, data: Tensor | None = None, *, persistent: bool = True) -> Any:
        data = torch.empty(0) if data is None else data
        marked: Any = data.detach().requires_grad_(data.requires_grad)
        marked.persistent, marked._is_buffer = persistent, True
        return marked


class UninitializedTensorMixin:
    """A tensor that has no shape until `materialize`. It can be converted and copied, but not computed with."""

    cls_to_become: type
    _ALLOWED = frozenset("__get__ __set__ __hash__ is_complex is_floating_point requires_grad_ to type".split())

    def materialize(self: Any, shape: Any, device: Any = None, dtype: torch.dtype | None = None) -> None:
        self.__class__ = self.cls_to_become
        self.data = torch.empty(shape, device=device, dtype=dtype or self.dtype)

    @property
    def shape(self) -> Any:
        raise RuntimeError("Can't access the shape of an uninitialized parameter or buffer. Call `forward` first.")

    @classmethod
    def __torch_function__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func.__name__ not in cls._ALLOWED:
            raise ValueError(f"Attempted to use an uninitialized parameter in {func.__name__}. Call `forward` first.")
        with torch._C.DisableTorchFunctionSubclass():
            return func(*args, **kwargs or {})

    def __reduce_ex__(self: Any, protocol: Any) -> Any:
        return type(self), (self.requires_grad, None, self.dtype)

    def __deepcopy__(self: Any, memo: dict[int, Any]) -> Any:
        return memo.setdefault(id(self), type(self)(self.requires_grad, None, self.dtype))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class UninitializedParameter(UninitializedTensorMixin, Parameter):
    cls_to_become = Parameter

    def __new__(cls, requires_grad: bool = True, device: Any = None, dtype: torch.dtype | None = None) -> Any:
        return Tensor._make_subclass(cls, torch.empty(0, device=device, dtype=dtype), requires_grad)


class UninitializedBuffer(UninitializedTensorMixin, Tensor):
    cls_to_become = Tensor

    def __new__(cls, requires_grad: bool = False, device: Any = None, dtype: torch.dtype | None = None) -> Any:
        return Tensor._make_subclass(cls, torch.empty(0, device=device, dtype=dtype), requires_grad)


def is_lazy(param: object) -> bool:
    return isinstance(param, UninitializedTensorMixin)
