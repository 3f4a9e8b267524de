"""There is no CUDA device. These are the calls that programs make before they find that out."""

from typing import NoReturn

from torch._C._VariableFunctions import OutOfMemoryError as OutOfMemoryError
from torch.cuda import amp as amp


def is_available() -> bool:
    return False


def is_initialized() -> bool:
    return False


def is_bf16_supported(including_emulation: bool = True) -> bool:
    return False


def device_count() -> int:
    return 0


def memory_allocated(device: object = None) -> int:
    return 0


max_memory_allocated = memory_reserved = max_memory_reserved = memory_allocated


def manual_seed(seed: int) -> None:
    """Seeds each device, of which there are none."""


manual_seed_all = manual_seed


def empty_cache() -> None:
    """Nothing is cached."""


def _needs_device(*args: object, **kwargs: object) -> NoReturn:
    raise AssertionError("Torch not compiled with CUDA enabled: Magneto runs on the CPU only")


current_device = get_device_name = get_device_properties = set_device = synchronize = _needs_device
