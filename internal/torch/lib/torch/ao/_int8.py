"""A matrix of weights that is stored as int8, and acts as the floats that it stands for."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C import _nn
from torch.nn.parameter import Parameter
from torch.overrides import DisableTorchFunctionSubclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Parts = dict[str, Tensor]

# Rounding goes this many elements at a time, so that it needs little memory beside the weights.
_BLOCK = 1 << 18
_SMALLEST_SCALE = 2.0**-23


def _blocks(matrix: Tensor) -> tuple[Tensor, ...]:
    return matrix.split(max(_BLOCK // matrix.size(1), 1))


def _column_statistics(table: Tensor) -> tuple[Tensor, Tensor]:
    """Gives each column's mean and deviation, over the rows that are neither zeros nor infinite."""

    def average(term: Callable[[Tensor], Tensor]) -> Tensor:
        total, count = torch.zeros(table.size(1), dtype=torch.float64), torch.zeros((), dtype=torch.int64)
        for block in _blocks(table):
            counted = block.any(1, keepdim=True) & block.isfinite().all(1, keepdim=True)
            total += torch.where(counted, term(block.float()), 0).sum(0)
            count += counted.sum()
        return (total / count.clamp_min(1)).float()

    mean = average(lambda rows: rows)
    deviation = average(lambda rows: (rows - mean).square()).sqrt()
    return mean, deviation.clamp_min(_SMALLEST_SCALE)


@torch.no_grad()
def rounded(matrix: Tensor, is_table: bool) -> Parts:
    """Gives the parts that stand for a matrix: row i is qdata[i] * scale[i].

    A table's rows are then multiplied by column_scale, and all but those of zeros are moved by column_offset. Language
    models keep near constants in a few of its columns, and multiply those by huge activations when it is tied to their
    last layer. Rounded with the rest of a row, they would cost GPT-2 several percent of perplexity.
    """
    parts = {
        "qdata": torch.empty(matrix.shape, dtype=torch.int8),
        "scale": torch.empty(len(matrix), dtype=torch.float32),
    }
    if is_table:
        parts["column_offset"], parts["column_scale"] = _column_statistics(matrix)

    first = 0
    for block in _blocks(matrix):
        rows = (block.float() - parts["column_offset"]) / parts["column_scale"] if is_table else block
        scale = (rows.abs().amax(1, keepdim=True) / 127.5).float().clamp_min(_SMALLEST_SCALE)
        place = slice(first, first := first + len(block))
        parts["qdata"][place] = (rows * scale.reciprocal()).round().clamp(-128, 127)
        parts["scale"][place] = (torch.where(block.any(1, keepdim=True), scale, 0) if is_table else scale).squeeze(1)
    return parts


def _stand_in(shape: Any, dtype: torch.dtype) -> Tensor:
    """It has a shape and a dtype but takes no memory. Whatever gets past __torch_function__ reads NaN."""
    return torch.full((), float("nan"), dtype=dtype).expand(shape)


def _scaled(x: Tensor, factors: Tensor) -> Tensor:
    if x.shape[-1:] != factors.shape:
        raise RuntimeError(f"shapes cannot be multiplied: {list(x.shape)} and a matrix of depth {len(factors)}")
    return x * factors


class Int8Weight(Parameter):
    """Products and embeddings read its parts. Any other operator gets a temporary copy in floats."""

    _int8_parts: Parts
    _is_transposed: bool

    def __new__(cls, parts: Parts, dtype: torch.dtype, is_transposed: bool = False) -> Any:
        shape = parts["qdata"].shape
        weight = Tensor._make_subclass(cls, _stand_in(shape[::-1] if is_transposed else shape, dtype))
        weight._int8_parts, weight._is_transposed = parts, is_transposed
        return weight

    @classmethod
    def _take_over(cls, parameter: Any, parts: Parts) -> None:
        """Changes the parameter itself, so that whatever holds it lets go of its floats."""
        parameter.requires_grad, parameter.grad = False, None
        parameter.data = _stand_in(parameter.shape, parameter.dtype)
        parameter.__class__, parameter._int8_parts, parameter._is_transposed = cls, parts, False

    @property
    def _is_table(self) -> bool:
        return "column_scale" in self._int8_parts

    def _rows(self, select: Callable[[Tensor], Tensor]) -> Tensor:
        parts = self._int8_parts
        scale = select(parts["scale"].unsqueeze(1))
        rows = select(parts["qdata"]) * scale
        if self._is_table:
            rows = torch.where(scale == 0, 0, rows * parts["column_scale"] + parts["column_offset"])
        return rows.to(self.dtype)

    def dequantize(self) -> Tensor:
        """Gives the floats that it stands for."""
        rows = self._rows(lambda part: part)
        return rows.T if self._is_transposed else rows

    _elements = dequantize  # for the natives that __torch_function__ has no say in

    def _multiply(self, x: Tensor, bias: Tensor | None, flipped: bool = False) -> Tensor | None:
        """Gives x @ self + bias, or x @ self.T + bias if flipped, unless that takes a copy in floats."""
        if not isinstance(x, Tensor) or not x.is_floating_point():
            return None
        if torch.is_autocast_enabled("cpu") and x.dtype != torch.float64:
            x = x.to(torch.get_autocast_dtype("cpu"))

        parts = self._int8_parts
        qdata, scale = parts["qdata"], parts["scale"]
        if self._is_transposed == flipped:
            return None if self._is_table else _nn._int8_product(_scaled(x, scale), qdata, None, bias).to(x.dtype)
        if not self._is_table:
            return _nn._int8_product(x, qdata.T, scale, bias)

        scaled = _scaled(x, parts["column_scale"])
        shift = torch.where(scale == 0, 0, (x * parts["column_offset"]).sum(-1, keepdim=True))
        return _nn._int8_product(scaled, qdata.T, scale, shift if bias is None else shift + bias).to(x.dtype)

    def _copied_parts(self) -> Parts:
        return {name: part.clone() for name, part in self._int8_parts.items()}

    @property
    def T(self) -> Int8Weight:
        return Int8Weight(self._int8_parts, self.dtype, not self._is_transposed)

    mT = T

    def detach(self) -> Int8Weight:
        return Int8Weight(self._int8_parts, self.dtype, self._is_transposed)

    def clone(self, **_: Any) -> Int8Weight:
        return Int8Weight(self._copied_parts(), self.dtype, self._is_transposed)

    def copy_(self, source: Tensor, non_blocking: bool = False) -> Int8Weight:
        """Floats are rounded anew."""
        if self._is_transposed:
            self.T.copy_(source.expand(self.shape).T)
            return self
        alike = isinstance(source, Int8Weight) and not source._is_transposed and source._is_table == self._is_table
        parts = source._int8_parts if alike else rounded(source.expand(self.shape), self._is_table)
        for name, part in self._int8_parts.items():
            part.copy_(parts[name])
        return self

    @property
    def requires_grad(self) -> bool:
        return False

    @requires_grad.setter
    def requires_grad(self, requires_grad: bool) -> None:
        self.requires_grad_(requires_grad)

    def requires_grad_(self, requires_grad: bool = True) -> Int8Weight:
        if requires_grad:
            raise RuntimeError("an int8 weight cannot require a gradient")
        return self

    @property
    def data(self) -> Int8Weight:
        return self.detach()

    @data.setter
    def data(self, value: Tensor) -> None:
        if value.shape != self.shape or not value.is_floating_point():
            raise RuntimeError(f"an int8 weight can only be given floats of its own shape, {list(self.shape)}")
        if getattr(value, "_int8_parts", None) is not self._int8_parts:
            self.copy_(value)
        stand_in = _stand_in(self.shape, value.dtype)
        with DisableTorchFunctionSubclass():
            Tensor.data.__set__(self, stand_in)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        if id(self._int8_parts) not in memo:
            memo[id(self._int8_parts)] = self._copied_parts()
        return Int8Weight(memo[id(self._int8_parts)], self.dtype, self._is_transposed)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return Int8Weight, (self._int8_parts, self.dtype, self._is_transposed)

    def __repr__(self) -> str:
        return f"Int8Weight(shape={list(self.shape)}, dtype={self.dtype})"

    @classmethod
    def __torch_function__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name, kwargs = func.__name__, kwargs or {}
        if name in _SHORTCUTS and (result := _SHORTCUTS[name](*args, **kwargs)) is not None:
            return result
        if name in _DESCRIPTIONS:
            with DisableTorchFunctionSubclass():
                result = func(*args, **kwargs)
            if name != "__get__" or not isinstance(result, Tensor):
                return result
        if name in _CONVERSIONS and isinstance(weight := args[0], Int8Weight):
            dtype = func(torch.empty(0, 0, dtype=weight.dtype), *args[1:], **kwargs).dtype
            if dtype.is_floating_point and not kwargs.get("copy"):
                return weight if dtype == weight.dtype else Int8Weight(weight._int8_parts, dtype, weight._is_transposed)

        return _call_on_floats(func, args, kwargs)


class Int8View(Tensor):
    """What would be a view of an int8 weight. It is a copy in floats, so it refuses writes, which would be lost."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return self.clone()

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self.clone().__reduce_ex__(protocol)

    @classmethod
    def __torch_function__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return _call_on_floats(func, args, kwargs or {})


def _call_on_floats(func: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    name, first = func.__name__, args[0] if args else kwargs.get("input")
    writes = name in _WRITES or name.endswith("_") and not name.endswith("__") or kwargs.get("inplace")
    if _holds_int8(kwargs.get("out")) or writes and _holds_int8(first):
        raise RuntimeError(f"{name} cannot change an int8 weight in place: give all of it new values with copy_")

    args, kwargs = _in_floats(args), {key: _in_floats(value) for key, value in kwargs.items()}
    result = func(*args, **kwargs)
    if not isinstance(first, (Int8Weight, Int8View)):
        return result
    if name == "__iter__":
        return iter(_mark_views(list(result), args[0]))
    return _mark_views(result, args[0] if args else kwargs["input"])


def _mark_views(result: Any, source: Tensor) -> Any:
    if type(result) in (list, tuple):
        return type(result)(_mark_views(item, source) for item in result)
    return result.as_subclass(Int8View) if type(result) is Tensor and torch._is_alias_of(result, source) else result


def _holds_int8(value: Any) -> bool:
    if isinstance(value, (list, tuple)):
        return any(map(_holds_int8, value))
    return isinstance(value, (Int8Weight, Int8View))


def _in_floats(value: Any) -> Any:
    if isinstance(value, Int8Weight):
        return value.dequantize()
    if isinstance(value, Int8View):
        return value.as_subclass(Tensor)
    return type(value)(map(_in_floats, value)) if type(value) in (list, tuple) else value


def _is_stored(weight: Any) -> bool:
    return isinstance(weight, Int8Weight) and not weight._is_transposed


# Each shortcut gives None for a call that it does not serve.


def _linear(input: Tensor, weight: Any, bias: Tensor | None = None) -> Tensor | None:
    return weight._multiply(input, bias, flipped=True) if isinstance(weight, Int8Weight) else None


def _matmul(input: Any, other: Any = None, **options: Any) -> Tensor | None:
    return other._multiply(input, None) if isinstance(other, Int8Weight) and not options else None


def _addmm(input: Any, mat1: Any = None, mat2: Any = None, *factors: Any, **options: Any) -> Tensor | None:
    serves = isinstance(mat2, Int8Weight) and not factors and not options and mat1.dim() == 2
    return mat2._multiply(mat1, input) if serves else None


def _embedding(weight: Any, indices: Tensor, *_: Any, **__: Any) -> Tensor | None:
    return weight._rows(lambda part: torch.embedding(part, indices)) if _is_stored(weight) else None


def _index(weight: Any, index: Any) -> Tensor | None:
    selects_rows = type(index) in (int, slice) or type(index) is Tensor and index.dtype == torch.int64
    if not _is_stored(weight) or not selects_rows:
        return None
    rows = weight._rows(lambda part: part[index])
    return rows if type(index) is Tensor and index.dim() else rows.as_subclass(Int8View)


def _transpose(input: Any, dim0: int = 0, dim1: int = 1) -> Tensor | None:
    return input.T if (dim0, dim1) in ((0, 1), (1, 0), (-2, -1), (-1, -2)) else None


_SHORTCUTS: dict[str, Callable[..., Tensor | None]] = {
    "linear": _linear,
    "matmul": _matmul,
    "__matmul__": _matmul,
    "addmm": _addmm,
    "embedding": _embedding,
    "__getitem__": _index,
    "t": _transpose,
    "transpose": _transpose,
}
_CONVERSIONS = frozenset("to type_as float double half bfloat16 cpu contiguous".split())
_WRITES = frozenset("__setitem__ __iadd__ __isub__ __imul__ __itruediv__ __ifloordiv__ __imod__ __ipow__".split())
_DESCRIPTIONS = frozenset(
    """__get__ __hash__ __len__ size dim ndimension numel nelement element_size is_floating_point is_complex
    new_empty new_zeros new_ones new_full""".split()
)
