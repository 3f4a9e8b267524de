"""The functions of torch that are not operators."""

from collections.abc import Callable, Sequence
from typing import Any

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


def chain_matmul(*matrices: torch.Tensor) -> torch.Tensor:
    return torch.linalg.multi_dot(matrices) if len(matrices) > 1 else matrices[0].clone()


def norm_except_dim(v: torch.Tensor, pow: int = 2, dim: int = 0) -> torch.Tensor:
    if dim == -1:
        return v.norm(pow)
    return v.norm(pow, [other for other in range(v.dim()) if other != dim % v.dim()], True) if v.dim() > 1 else v.abs()


def is_storage(obj: object, /) -> bool:
    return isinstance(obj, (torch.UntypedStorage, torch.TypedStorage))


def is_inference(input: torch.Tensor) -> bool:
    return input.is_inference()


def get_device_module(device: object = None) -> object:
    return getattr(torch, torch.device(device or "cpu").type)


def map_in_place(target: torch.Tensor, function: Callable[..., Any], *others: torch.Tensor) -> torch.Tensor:
    """Calls a Python function on each element, and on those of other tensors that broadcast to it."""
    if any(tensor.requires_grad for tensor in (target, *others)):
        raise RuntimeError("Can't call apply_() or map_() on a tensor that requires grad. Use detach() first.")
    columns = (tensor.expand_as(target).flatten().tolist() for tensor in (target, *others))
    return target.copy_(torch.tensor(list(map(function, *columns)), dtype=target.dtype).view(target.shape))


def _shape_as_tensor(input: torch.Tensor) -> torch.Tensor:
    return torch.tensor(input.shape, dtype=torch.int64)
