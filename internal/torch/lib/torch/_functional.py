"""The functions of torch that are not operators."""

from collections.abc import Sequence

import torch


def broadcast_shapes(*shapes: int | Sequence[int]) -> tuple[int, ...]:
    """The shape that tensors of all these shapes expand to."""
    padded = [(shape,) if isinstance(shape, int) else tuple(shape) for shape in shapes]
    result = [1] * max(map(len, padded), default=0)
    for shape in padded:
        for dim in range(-len(shape), 0):
            if shape[dim] < 0:
                raise ValueError("Attempting to broadcast a dimension with negative length!")
            if result[dim] == 1:
                result[dim] = shape[dim]
            elif shape[dim] not in (1, result[dim]):
                raise RuntimeError(f"Shape mismatch: objects cannot be broadcast to a single shape: {shapes}")
    return torch.Size(result)


def typename(obj: object, /) -> str:
    if isinstance(obj, torch.Tensor):
        return obj.type()
    module = getattr(obj, "__module__", None)
    name = getattr(obj, "__qualname__", type(obj).__name__)
    return name if module in (None, "builtins") else f"{module}.{name}"


def lu(
    A: torch.Tensor, pivot: bool = True, get_infos: bool = False, out: tuple[torch.Tensor, ...] | None = None
) -> tuple[torch.Tensor, ...]:
    """The older name of linalg.lu_factor and linalg.lu_factor_ex."""
    factorise = torch.linalg.lu_factor_ex if get_infos else torch.linalg.lu_factor
    return tuple(factorise(A, pivot=pivot, out=out))
