"""Running products and convolutions in 16 bits. Only the CPU has this mode, as it has all the tensors."""

from __future__ import annotations

import torch
from torch._C import _autocast_dtype, _set_autocast_dtype
from torch._grad_mode import _DecoratorContextManager


def is_autocast_available(device_type: str) -> bool:
    return device_type == "cpu"


def is_autocast_enabled(device_type: str = "cuda") -> bool:
    return device_type == "cpu" and _autocast_dtype() is not None


def is_autocast_cpu_enabled() -> bool:
    return is_autocast_enabled("cpu")


def get_autocast_dtype(device_type: str) -> object:
    return (_autocast_dtype() or torch.bfloat16) if device_type == "cpu" else torch.float16


def get_autocast_cpu_dtype() -> object:
    return get_autocast_dtype("cpu")


def get_autocast_gpu_dtype() -> object:
    return get_autocast_dtype("cuda")


def is_autocast_cache_enabled() -> bool:
    return True


def clear_autocast_cache() -> None:
    """No cast is ever stale."""


class autocast(_DecoratorContextManager):
    def __init__(
        self, device_type: str, dtype: object = None, enabled: bool = True, cache_enabled: bool | None = None
    ) -> None:
        if not isinstance(device_type, str):
            raise ValueError(f"Expected `device_type` of type `str`, got: `{type(device_type)}`")
        self.device = torch.device(device_type).type
        self.fast_dtype = dtype or get_autocast_dtype(self.device)
        self._enabled = enabled and self.device == "cpu" and self.fast_dtype in (torch.bfloat16, torch.float16)
        if enabled and not self._enabled:
            from warnings import warn

            warn(f"Autocast to {self.fast_dtype} on {self.device} is not supported. Disabling autocast.", stacklevel=2)

    def __enter__(self) -> None:
        self._before = _autocast_dtype()
        if self.device == "cpu":
            _set_autocast_dtype(self.fast_dtype if self._enabled else None)

    def __exit__(self, *exception: object) -> None:
        _set_autocast_dtype(self._before)

    def clone(self) -> autocast:
        return autocast(self.device, self.fast_dtype, self._enabled)
