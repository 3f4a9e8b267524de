"""The several ways to write the arguments of einsum and tensordot."""

from __future__ import annotations

from torch import Tensor
from torch._C import _nn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"


def _subscripts(sublist: Sequence[Any]) -> str:
    if any(label is not ... and not 0 <= label < len(_LETTERS) for label in sublist):
        raise ValueError("einsum(): subscript in subscript list is not within the valid range [0, 52)")
    return "".join("..." if label is ... else _LETTERS[label] for label in sublist)


def einsum(*args: Any) -> Tensor:
    """Takes an equation and its operands, or each operand followed by a list of numbers that label it."""
    if len(args) < 2:
        raise ValueError("einsum(): must specify the equation string and at least one operand")
    if isinstance(args[0], str):
        return _nn.einsum(args[0], args[1] if isinstance(args[1], (list, tuple)) else args[1:])
    output = "->" + _subscripts(args[-1]) if len(args) % 2 else ""
    return _nn.einsum(",".join(map(_subscripts, args[1::2])) + output, args[:-1:2])


def tensordot(a: Tensor, b: Tensor, dims: Any = 2, out: Tensor | None = None) -> Tensor:
    """Sums over the last `dims` dimensions of a and the first of b, or over two lists of dimensions."""
    if isinstance(dims, Tensor):
        dims = dims.item() if dims.numel() == 1 else dims.tolist()
    if isinstance(dims, int):
        if not 0 <= dims <= min(a.dim(), b.dim()):
            raise RuntimeError(f"tensordot expects dims from 0 to the number of dimensions, but got dims={dims}")
        dims = list(range(-dims, 0)), list(range(dims))
    return _nn.tensordot(a, b, dims[0], dims[1], out=out)
