"""The one device."""

from torch.cpu import amp as amp


def is_available() -> bool:
    return True


def device_count() -> int:
    return 1


def synchronize(device: object = None) -> None:
    """Operators have finished by the time that they return."""
