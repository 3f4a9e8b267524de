"""TorchScript's operators. Besides ATen's, they are all that Python does to numbers, strings and containers.

One name serves every type, so most look at their first argument. Dtypes, layouts and memory formats are integers.
"""

from __future__ import annotations

import math
import operator
import warnings

import torch
from torch import Tensor, _ops
from torch._aten._sequences import PADDING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

_DTYPE_NAMES = "uint8 int8 int16 int32 int64 float16 float32 float64 - complex64 complex128 bool - - - bfloat16"
_DTYPES = {code: getattr(torch, name) for code, name in enumerate(_DTYPE_NAMES.split()) if name != "-"}
_DTYPES.update({27: torch.uint16, 28: torch.uint32, 29: torch.uint64})
_CODES = {dtype: code for code, dtype in _DTYPES.items()}
_FORMATS = (torch.contiguous_format, torch.preserve_format, torch.channels_last, torch.channels_last_3d)
_CPU = torch.device("cpu")


def as_dtype(code: Any) -> Any:
    """Anything but an integer passes, such as the dtype that a caller gives."""
    if type(code) is not int:
        return code
    if code not in _DTYPES:
        raise NotImplementedError(f"the dtype that ATen numbers {code} is not implemented")
    return _DTYPES[code]


def as_layout(code: int | None) -> Any:
    if code:
        raise NotImplementedError("sparse and other special layouts are not implemented")
    return torch.strided


def as_memory_format(code: int | None) -> Any:
    return None if code is None else _FORMATS[code]


def device(*description: object) -> Any:
    """The code of a module that was traced on a GPU names it, but the tensors have been loaded on the CPU."""
    return _CPU


def _raise(message: str, kind: str | None = None) -> NoReturn:
    raise torch.jit.Error(f"{kind}: {message}" if kind else message)


def _format(template: str, *values: object) -> str:
    first, *pieces = template.split("{}")
    return first + "".join(f"{value}{piece}" for value, piece in zip(values, pieces))


def _slice(items: Any, start: int | None = None, end: int | None = None, step: int = 1) -> Any:
    return items[start:end:step]


def _sort(items: list[Any], reverse: bool = False) -> None:
    items.sort(reverse=reverse)


def _split(text: str, separator: str | None = None, limit: int = -1) -> list[str]:
    return text.split(separator, limit)


def _power(base: Any, exponent: Any) -> Any:
    return base**exponent if isinstance(exponent, Tensor) else float(base) ** exponent


def _size(self: Tensor, dim: int | None = None) -> Any:
    return list(self.shape) if dim is None else self.size(dim)


def _stride(self: Tensor, dim: int | None = None) -> Any:
    return list(self.stride()) if dim is None else self.stride(dim)


def _number_to_tensor(number: Any) -> Tensor:
    kinds = {bool: torch.bool, int: torch.int64, float: torch.float64, complex: torch.complex128}
    return torch.full((), number, dtype=kinds[type(number)])


def _tensor(data: Any, *, requires_grad: bool = False, **options: Any) -> Tensor:
    if isinstance(data, (int, float)):
        return torch.full((), data, requires_grad=requires_grad, **options)
    return torch.tensor(data, requires_grad=requires_grad, **options)


def _with_dtypes(function: Any, start: int) -> Callable[..., Any]:
    """Converts the integers from a position on."""
    return lambda *args, **kwargs: function(*args[:start], *map(as_dtype, args[start:]), **kwargs)


def _listed(function: Any) -> Callable[..., list[Any]]:
    return lambda *args, **kwargs: list(function(*args, **kwargs))


_aten_to = _ops.find("aten", "to")


def _to(self: Tensor, *args: Any, **options: Any) -> Any:
    if len(args) > 3 and isinstance(args[-2], bool) and not isinstance(args[-1], bool):
        *args, options["memory_format"] = *args[:-1], as_memory_format(args[-1])  # type: ignore[assignment]
    return _aten_to(self, *map(as_dtype, args), **options)


class _Autograd:
    """torch.autograd, whose functions TorchScript gives other parameters."""

    @staticmethod
    def grad(
        outputs: Any,
        inputs: Any,
        grad_outputs: Any = None,
        retain_graph: bool | None = None,
        create_graph: bool = False,
        allow_unused: bool = False,
    ) -> list[Any]:
        return list(
            torch.autograd.grad(outputs, inputs, grad_outputs, retain_graph, create_graph, allow_unused=allow_unused)
        )

    @staticmethod
    def backward(*args: Any, **kwargs: Any) -> None:
        torch.autograd.backward(*args, **kwargs)


_LIST_RESULTS = (
    "broadcast_tensors chunk dsplit hsplit meshgrid nonzero_numpy split split_with_sizes tensor_split unbind "
    "unsafe_chunk unsafe_split vsplit"
)

# Where TorchScript's operator on tensors differs from ATen's by more than its keywords.
_ON_TENSORS: dict[str, Any] = {
    **{name: _listed(_ops.find("aten", name)) for name in _LIST_RESULTS.split()},
    **{name: _with_dtypes(_ops.find("aten", name), 2) for name in ("log_softmax", "softmax")},
    "is_contiguous": lambda self, memory_format=torch.contiguous_format: self.is_contiguous(
        memory_format=memory_format
    ),
    "size": _size,
    "stride": _stride,
    "to": _to,
    "view": _with_dtypes(_ops.find("aten", "view"), 1),
}

_SAME_IN_OPERATOR = "add eq floordiv ge gt le lt mul ne neg sub"
_SAME_IN_MATH = (
    "acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees erf erfc exp expm1 fabs factorial floor "
    "fmod frexp gamma gcd isfinite isinf isnan ldexp lgamma log log10 log1p modf radians sin sinh sqrt tan tanh"
)
_METHODS = (
    "append capitalize center clear copy count endswith expandtabs extend find get index insert isalnum isalpha "
    "isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower lstrip "
    "partition pop popitem remove replace reverse rfind rindex rjust rpartition rsplit rstrip setdefault splitlines "
    "startswith strip swapcase title update upper zfill"
)


def _method(name: str) -> Callable[..., Any]:
    return lambda self, *args: getattr(self, name)(*args)


# The operators on anything but a tensor.
_PLAIN: dict[str, Any] = {
    **{name: getattr(operator, name) for name in _SAME_IN_OPERATOR.split()},
    **{name: getattr(math, name) for name in _SAME_IN_MATH.split()},
    **{name: _method(name) for name in _METHODS.split()},
    **{name: _listed(_method(name)) for name in ("items", "keys", "values")},
    **{function.__name__: function for function in (all, any, bin, chr, dict, divmod, hash, hex, len, list, oct)},
    **{function.__name__: function for function in (ord, sorted, sum)},
    "Delete": operator.delitem,
    "FloatImplicit": float,
    "IntImplicit": int,
    "ScalarImplicit": Tensor.item,
    "__and__": operator.and_,
    "__contains__": operator.contains,
    "__derive_index": lambda index, start, step: start + index * step,
    "__is__": operator.is_,
    "__isnot__": operator.is_not,
    "__lshift__": operator.lshift,
    "__not__": operator.not_,
    "__or__": operator.or_,
    "__range_length": lambda start, end, step: max(-((start - end) // step), 0),
    "__round_to_zero_floordiv": lambda a, b: int(a / b),
    "__rshift__": operator.rshift,
    "__xor__": operator.xor,
    "_get_tracing_state": lambda: False,
    "_set_item": operator.setitem,
    "_unwrap_optional": lambda value: value,
    "add_": operator.iadd,
    "as_tensor": torch.as_tensor,
    "autograd": _Autograd,
    "broadcast_shapes": _listed(torch.broadcast_shapes),
    "can_cast": _with_dtypes(torch.can_cast, 0),
    "device": device,
    "div": operator.truediv,
    "format": _format,
    "get_autocast_dtype": lambda kind: _CODES[torch.get_autocast_dtype(kind)],
    "has_torch_function": lambda *values: False,
    "is_autocast_cpu_enabled": lambda: torch.is_autocast_enabled("cpu"),
    "is_autocast_enabled": torch.is_autocast_enabled,
    "is_grad_enabled": torch.is_grad_enabled,
    "is_scripting": lambda: True,
    "manual_seed": torch.manual_seed,
    "mul_": operator.imul,
    "percentFormat": lambda template, *values: template % values,
    "pow": _power,
    "promote_types": lambda a, b: _CODES[torch.promote_types(as_dtype(a), as_dtype(b))],
    "remainder": operator.mod,
    "result_type": lambda a, b: _CODES[torch.result_type(a, b)],
    "round": lambda value: float(round(value)),
    "set_grad_enabled": torch._C._set_grad_enabled,
    "slice": _slice,
    "sort": _sort,
    "split": _split,
    "tensor": _tensor,
    "wait": lambda result: result,
    "warn": lambda message, stacklevel=2: warnings.warn(message, stacklevel=2),
}
# Of those, the ones that serve tensors as well.
_ANY_TYPE = ("can_cast", "promote_types", "result_type")

_PRIMITIVES: dict[str, Any] = {
    **{name: operator.attrgetter(name) for name in ("data", "device", "grad", "index", "requires_grad", "type")},
    **{name: lambda self: False for name in ("is_cuda", "is_meta", "is_mkldnn", "is_mps", "is_quantized", "is_sparse")},
    "NumToTensor": _number_to_tensor,
    "RaiseException": _raise,
    "abs": abs,
    "dtype": lambda self: _CODES[self.dtype],
    "id": id,
    "is_cpu": lambda self: True,
    "is_nested": lambda self: hasattr(self, PADDING),
    "itemsize": Tensor.element_size,
    "layout": lambda self: 0,
    "max": max,
    "min": min,
    "shape": _size,
    "unchecked_unwrap_optional": lambda value: value,
}


def _is_whole(value: Any) -> bool:
    return not (value.is_floating_point() or value.is_complex()) if isinstance(value, Tensor) else type(value) is int


def _former_division(method: str) -> Callable[..., Any]:
    """Tensors of integers were divided as C does."""

    def divide(self: Any, other: Any, *, rounding_mode: str | None = None) -> Any:
        if not isinstance(self, Tensor):
            return self / other
        usual = "trunc" if _is_whole(self) and _is_whole(other) else None
        return getattr(self, method)(other, rounding_mode=rounding_mode or usual)

    return divide


def _former_steps(function: Any) -> Callable[..., Any]:
    """The count of steps could be left out."""
    return lambda start, end, steps=None, *rest, **options: function(
        start, end, 100 if steps is None else steps, *rest, **options
    )


# What operators meant in the files of earlier versions of PyTorch.
_FORMER: dict[str, Any] = {
    "div": _former_division("div"),
    "div_": _former_division("div_"),
    "full": lambda size, value, *, dtype=None, **options: torch.full(
        size, float(value) if dtype is None else value, dtype=dtype, **options
    ),
    "linspace": _former_steps(torch.linspace),
    "logspace": _former_steps(torch.logspace),
}


def find(library: str, name: str) -> Any:
    """Gives an operator's function, or None."""
    if library in ("prim", "former"):
        return (_PRIMITIVES if library == "prim" else _FORMER).get(name)
    if library != "aten":
        return _ops.find(library, name)

    on_tensor, plain = _ON_TENSORS.get(name) or _ops.find(library, name), _PLAIN.get(name)
    if on_tensor is None or plain is None or name in _ANY_TYPE:
        return plain or on_tensor

    def either(first: Any, /, *rest: Any, **options: Any) -> Any:
        return (on_tensor if isinstance(first, Tensor) else plain)(first, *rest, **options)

    return either
