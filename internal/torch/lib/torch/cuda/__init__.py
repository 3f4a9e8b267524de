"""There is no CUDA device. These are the calls that programs make before they find that out."""

import torch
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


def reset_peak_memory_stats(device: object = None) -> None:
    """Nothing is counted."""


reset_max_memory_allocated = reset_max_memory_cached = reset_accumulated_memory_stats = reset_peak_memory_stats
memory_cached = max_memory_cached = memory_allocated
ipc_collect = seed = seed_all = empty_cache


def memory_stats(device: object = None) -> dict[str, int]:
    return {}


def is_current_stream_capturing() -> bool:
    return False


def get_arch_list() -> list[str]:
    return []


def get_rng_state_all() -> list[torch.Tensor]:
    return []


def set_rng_state_all(new_states: object) -> None:
    """Restores each device, of which there are none."""


_initialized = False

_STAND_INS = """Event Stream current_device current_stream default_stream device get_device_capability get_device_name
    get_device_properties init set_device stream synchronize"""


def __getattr__(name: str) -> object:
    if name in _STAND_INS.split():
        import torch.cuda._stand_ins as stand_ins

        return getattr(stand_ins, name)
    if name.endswith("Tensor") and name != "Tensor" and hasattr(torch, name):
        from torch._legacy import _tensor_type

        return globals().setdefault(name, _tensor_type(name.removesuffix("Tensor"), getattr(torch, name).dtype, "cuda"))
    raise AttributeError(f"module 'torch.cuda' has no attribute {name!r}")
