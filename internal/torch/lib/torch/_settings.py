"""Switches that programs set for PyTorch. Magneto is always deterministic and exact, so it only remembers them."""

import torch

_deterministic = False
_warn_only = False
_matmul_precision = "highest"
_interop_threads = 1


def use_deterministic_algorithms(mode: bool, *, warn_only: bool = False) -> None:
    global _deterministic, _warn_only
    _deterministic, _warn_only = mode, warn_only


def are_deterministic_algorithms_enabled() -> bool:
    return _deterministic


def is_deterministic_algorithms_warn_only_enabled() -> bool:
    return _warn_only


def set_float32_matmul_precision(precision: str) -> None:
    global _matmul_precision
    if precision in ("highest", "high", "medium"):
        _matmul_precision = precision


def get_float32_matmul_precision() -> str:
    return _matmul_precision


def set_num_interop_threads(count: int) -> None:
    global _interop_threads
    _interop_threads = count


def get_num_interop_threads() -> int:
    return _interop_threads


def set_flush_denormal(mode: bool) -> bool:
    """False says that it is not supported: denormal numbers are always kept."""
    return False


def set_default_device(device: object) -> None:
    """Refuses every device but the CPU."""
    torch.empty(0, device=device)


def get_default_device() -> object:
    return torch.device("cpu")
