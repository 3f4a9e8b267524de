"""FloatTensor and its kin: constructors that also answer isinstance by dtype."""

from typing import Any

import torch


class _TensorType(type):
    dtype: Any
    is_cuda: bool

    def __call__(cls, *args: Any, **kwargs: Any) -> torch.Tensor:
        return torch.empty(0, dtype=cls.dtype, device="cuda" if cls.is_cuda else None).new(*args, **kwargs)

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, torch.Tensor) and value.dtype == cls.dtype and not cls.is_cuda


def _tensor_type(kind: str, dtype: object, device: str = "cpu") -> _TensorType:
    members = {"dtype": dtype, "layout": torch.strided, "is_cuda": device == "cuda", "is_sparse": False}
    members["__module__"] = "torch.cuda" if device == "cuda" else "torch"
    return _TensorType(kind + "Tensor", (), members)


BoolTensor = _tensor_type("Bool", torch.bool)
ByteTensor = _tensor_type("Byte", torch.uint8)
CharTensor = _tensor_type("Char", torch.int8)
ShortTensor = _tensor_type("Short", torch.int16)
IntTensor = _tensor_type("Int", torch.int32)
LongTensor = _tensor_type("Long", torch.int64)
HalfTensor = _tensor_type("Half", torch.float16)
BFloat16Tensor = _tensor_type("BFloat16", torch.bfloat16)
FloatTensor = _tensor_type("Float", torch.float32)
DoubleTensor = _tensor_type("Double", torch.float64)


def set_default_tensor_type(t: type | str, /) -> None:
    torch.set_default_dtype(torch.empty(0).type(t).dtype)
