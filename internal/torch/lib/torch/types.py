"""Names for types, which programs use in annotations."""

import torch

_bool, _float, _int = bool, float, int
_device, _dtype = torch.device, torch.dtype
_size = torch.Size | list[int] | tuple[int, ...]
Device = torch.device | str | int | None
Number = int | float | bool
