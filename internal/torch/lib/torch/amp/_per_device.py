"""The older spellings, which name the device in the module's path."""

from __future__ import annotations

from torch.amp.autocast_mode import autocast
from torch.amp.grad_scaler import GradScaler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def classes_for(device: str) -> tuple[type[autocast], type[GradScaler]]:
    class DeviceAutocast(autocast):
        def __init__(self, enabled: bool = True, dtype: object = None, cache_enabled: bool = True) -> None:
            super().__init__(device, dtype, enabled, cache_enabled)

    class DeviceScaler(GradScaler):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(device, *args, **kwargs)

    return DeviceAutocast, DeviceScaler
