"""Dicts of tensors, and modules, as safetensors files."""

from __future__ import annotations

from io import BytesIO

import torch
from torch import Tensor

from safetensors import safe_open

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load_file(filename: Any, device: Any = "cpu") -> dict[str, Tensor]:
    with safe_open(filename, "pt", device) as file:
        return {name: file.get_tensor(name) for name in file.offset_keys()}


def load(data: bytes) -> dict[str, Tensor]:
    return load_file(BytesIO(data))


def save_file(tensors: dict[str, Tensor], filename: Any, metadata: dict[str, str] | None = None) -> None:
    if not isinstance(tensors, dict):
        raise ValueError(f"Expected a dict of [str, torch.Tensor] but received {type(tensors)}")
    for name, value in tensors.items():
        if not isinstance(value, Tensor):
            raise ValueError(f"Key `{name}` is invalid, expected torch.Tensor but received {type(value)}")
    if shared := _overlapping(tensors):
        raise RuntimeError(
            f"Some tensors share memory, which the file would not keep: {shared}. Use `save_model`, or clone them."
        )
    torch._C._write_safetensors(filename, tensors, metadata)


def save(tensors: dict[str, Tensor], metadata: dict[str, str] | None = None) -> bytes:
    file = BytesIO()
    save_file(tensors, file, metadata)
    return file.getvalue()


def _end(tensor: Tensor) -> int:
    last = sum((size - 1) * stride for size, stride in zip(tensor.shape, tensor.stride()))
    return tensor.data_ptr() + (last + 1) * tensor.element_size()


def _overlapping(tensors: dict[str, Tensor]) -> list[list[str]]:
    """The groups of names whose memory overlaps."""
    groups: list[list[str]] = []
    reach = 0
    for start, end, name in sorted((x.data_ptr(), _end(x), name) for name, x in tensors.items() if x.numel()):
        if start >= reach:
            groups.append([])
        groups[-1].append(name)
        reach = max(reach, end)
    return [sorted(group) for group in groups if len(group) > 1]


def _tied(tensors: dict[str, Tensor], preferred: Any = ()) -> dict[str, str]:
    """Maps each name that need not be saved to the one that holds its values."""
    tied = {}
    for group in _overlapping(tensors):
        whole = [name for name in group if tensors[name].nbytes == tensors[name].untyped_storage().nbytes()]
        if not whole:
            raise RuntimeError(f"None of {group} covers the entire storage that they share, so none can stand for all")
        kept = min(whole, key=lambda name: name not in preferred)
        tied.update({name: kept for name in group if name != kept})
    return tied


def save_model(
    model: Any, filename: Any, metadata: dict[str, str] | None = None, force_contiguous: bool = True
) -> None:
    """Saves a module's state, with tied weights under one of their names."""
    state = model.state_dict()
    tied = _tied(state)
    kept = {name: x.contiguous() if force_contiguous else x for name, x in state.items() if name not in tied}
    save_file(kept, filename, {**tied, **(metadata or {})} or None)


def load_model(model: Any, filename: Any, strict: bool = True, device: Any = "cpu") -> tuple[list[str], list[str]]:
    """Loads what save_model wrote, and gives the missing and the unexpected names."""
    state = load_file(filename, device)
    tied = _tied(model.state_dict(), preferred=state)
    missing, unexpected = model.load_state_dict(state, strict=False)
    missing = [name for name in missing if name not in tied]
    if strict and (missing or unexpected):
        message = f"Error(s) in loading state_dict for {type(model).__name__}:"
        for kind, names in ("Missing", missing), ("Unexpected", unexpected):
            if names:
                message += f"\n    {kind} key(s) in state_dict: " + ", ".join(f'"{name}"' for name in sorted(names))
        raise RuntimeError(message)
    return missing, unexpected
