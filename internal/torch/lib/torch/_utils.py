"""Taking tensors apart, and rebuilding them. Checkpoints name these functions, so their signatures are fixed."""

from __future__ import annotations

from collections import OrderedDict

import torch
from torch import Tensor
from torch.storage import _CLASSES, TypedStorage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


def _rebuild_tensor(storage: Any, offset: int, size: Sequence[int], stride: Sequence[int]) -> Tensor:
    return _rebuild_tensor_v2(storage, offset, size, stride, False, None)


def _rebuild_tensor_v2(
    storage: Any,
    offset: int,
    size: Sequence[int],
    stride: Sequence[int],
    requires_grad: bool,
    hooks: object,
    metadata: dict[str, bool] | None = None,
) -> Tensor:
    return _rebuild_tensor_v3(storage, offset, size, stride, requires_grad, hooks, storage.dtype, metadata)


def _rebuild_tensor_v3(
    storage: Any,
    offset: int,
    size: Sequence[int],
    stride: Sequence[int],
    requires_grad: bool,
    hooks: object,
    dtype: Any,
    metadata: dict[str, bool] | None = None,
) -> Tensor:
    if metadata and any(metadata.values()):
        raise NotImplementedError(f"loading a tensor with the lazy flags {metadata} is not implemented")
    return torch.empty(0, dtype=dtype).set_(storage, offset, size, stride).requires_grad_(requires_grad)


def _rebuild_parameter(data: Tensor, requires_grad: bool, hooks: object) -> Tensor:
    return torch.nn.Parameter(data, requires_grad)


def _rebuild_parameter_with_state(data: Tensor, requires_grad: bool, hooks: object, state: Any) -> Tensor:
    return _with_state(_rebuild_parameter(data, requires_grad, hooks), state)


def _with_state(tensor: Tensor, state: Any) -> Tensor:
    if hasattr(type(tensor), "__setstate__"):
        tensor.__setstate__(state)
        return tensor
    attributes, slots = state if isinstance(state, tuple) else (state, None)
    tensor.__dict__.update(attributes or {})
    for name, value in (slots or {}).items():
        setattr(tensor, name, value)
    return tensor


def _reduce_tensor(tensor: Tensor) -> tuple[Any, ...]:
    hooks: dict[int, object] = OrderedDict()
    layout = tensor.storage_offset(), tuple(tensor.shape), tensor.stride(), tensor.requires_grad, hooks
    reduced: tuple[Any, ...]
    if tensor.dtype in _CLASSES:
        reduced = _rebuild_tensor_v2, (tensor.storage(), *layout)
    else:
        storage = TypedStorage(wrap_storage=tensor.untyped_storage(), dtype=torch.uint8)
        reduced = _rebuild_tensor_v3, (storage, *layout, tensor.dtype)
    if type(tensor) is Tensor and not vars(tensor):
        return reduced
    return torch._tensor._rebuild_from_type_v2, (reduced[0], type(tensor), reduced[1], vars(tensor))


def _deepcopy_tensor(tensor: Tensor, memo: dict[Any, Any]) -> Tensor:
    """Copies the whole storage, once for each memo, so that views of one tensor stay views of one."""
    from copy import deepcopy

    if not tensor.is_leaf:
        raise RuntimeError(
            "Only Tensors created explicitly by the user (graph leaves) support the deepcopy protocol at the moment."
        )
    storage = tensor.untyped_storage()
    key = "torch", storage._cdata
    if key not in memo:
        memo[key] = storage, storage.clone()
    data = torch.empty(0, dtype=tensor.dtype).set_(memo[key][1], tensor.storage_offset(), tensor.shape, tensor.stride())
    copy = memo[id(tensor)] = Tensor._make_subclass(type(tensor), data, tensor.requires_grad)
    copy.grad = deepcopy(tensor.grad, memo)
    vars(copy).update(deepcopy(vars(tensor), memo))
    return copy


def _flatten_dense_tensors(tensors: Any) -> Tensor:
    flat = [tensor.contiguous().view(-1) for tensor in tensors]
    return flat[0] if len(flat) == 1 else torch.cat(flat)


def _unflatten_dense_tensors(flat: Tensor, tensors: Any) -> tuple[Tensor, ...]:
    """Gives views of flat, with the shapes of the tensors."""
    views, start = [], 0
    for tensor in tensors:
        views.append(flat.narrow(0, start, tensor.numel()).view(tensor.shape))
        start += tensor.numel()
    return tuple(views)
