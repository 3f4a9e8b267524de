"""There is no accelerator."""

from torch.cuda import device_count as device_count
from torch.cuda import empty_cache as empty_cache
from torch.cuda import is_available as is_available


def current_accelerator(check_available: bool = False) -> None:
    return None


def _needs_accelerator(*args: object) -> None:
    raise RuntimeError("Cannot access accelerator device when none is available.")


current_device_index = set_device_index = synchronize = _needs_accelerator
