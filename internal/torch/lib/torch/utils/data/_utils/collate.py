"""Turning a list of examples into a batch of the same structure."""

from __future__ import annotations

from collections.abc import Callable, Mapping, MutableMapping, Sequence

import torch
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def default_collate(batch: Sequence[Any]) -> Any:
    """Stacks tensors and numbers, leaves strings in a sequence, and does the same for each field of a container."""
    first = batch[0]
    if isinstance(first, Tensor):
        return torch.stack(list(batch))
    if isinstance(first, (int, float)):
        return torch.tensor(batch, dtype=torch.float64 if isinstance(first, float) else None)
    if isinstance(first, (str, bytes)):
        return batch
    if _is_numpy(first):
        return torch.stack([torch.as_tensor(item) for item in batch])
    if isinstance(first, Mapping):
        return _mapping_like(first, lambda key: default_collate([example[key] for example in batch]))
    if not isinstance(first, Sequence):
        raise TypeError(
            f"default_collate: batch must contain tensors, numpy arrays, numbers, dicts or lists; found {type(first)}"
        )
    if any(len(example) != len(first) for example in batch):
        raise RuntimeError("each element in list of batch should be of equal size")
    return _sequence_like(first, [default_collate(field) for field in zip(*batch)])


def default_convert(data: Any) -> Any:
    """Turns the arrays in one example into tensors."""
    if isinstance(data, (Tensor, str, bytes)):
        return data
    if _is_numpy(data):
        return torch.as_tensor(data)
    if isinstance(data, Mapping):
        return _mapping_like(data, lambda key: default_convert(data[key]))
    if isinstance(data, Sequence):
        return _sequence_like(data, [default_convert(item) for item in data])
    return data


def _is_numpy(value: object) -> bool:
    return type(value).__module__ == "numpy"


def _mapping_like(model: Any, value_of: Callable[[Any], Any]) -> Any:
    fields = {key: value_of(key) for key in model}
    if type(model) is dict or not isinstance(model, MutableMapping):
        return _converted(type(model), fields)

    from copy import copy

    mapping = copy(model)  # it may have other attributes, or a constructor that takes something else
    mapping.update(fields)
    return mapping


def _sequence_like(model: Any, fields: list[Any]) -> Any:
    if hasattr(model, "_fields"):
        return type(model)(*fields)
    return fields if isinstance(model, tuple) else _converted(type(model), fields)


def _converted(kind: Any, fields: Any) -> Any:
    try:
        return kind(fields)
    except TypeError:
        return fields
