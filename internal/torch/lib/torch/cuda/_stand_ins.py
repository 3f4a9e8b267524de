"""What a script does with its GPU. Under --cuda-as-cpu the CPU stands in for it, and otherwise each call is refused."""

from __future__ import annotations

import os
from contextlib import nullcontext
from time import perf_counter
from types import SimpleNamespace

import torch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def init() -> None:
    try:
        torch.empty(0, device="cuda")
    except RuntimeError as error:
        raise AssertionError(f"Torch not compiled with CUDA enabled: {error}") from None


def synchronize(device: object = None) -> None:
    init()


set_device = synchronize


def current_device() -> int:
    init()
    return 0


def get_device_properties(device: object = None) -> Any:
    init()
    return SimpleNamespace(name="CPU", major=0, minor=0, total_memory=0, multi_processor_count=os.cpu_count())


def get_device_name(device: object = None) -> Any:
    return get_device_properties().name


def get_device_capability(device: object = None) -> tuple[int, int]:
    init()
    return 0, 0


def device(device: object) -> nullcontext[None]:
    init()
    return nullcontext()


class Stream(nullcontext[None]):
    """Operators have finished by the time that they return, so there is nothing to wait for."""

    def __init__(self, device: object = None, priority: int = 0) -> None:
        super().__init__()
        init()

    def synchronize(self, *others: object) -> None:
        pass

    wait_stream = wait_event = synchronize


current_stream = default_stream = Stream


def stream(stream: Stream | None) -> nullcontext[None]:
    return nullcontext()


class Event:
    def __init__(self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False) -> None:
        init()

    def record(self, stream: Stream | None = None) -> None:
        self._seconds = perf_counter()

    def elapsed_time(self, end_event: Event) -> float:
        return (end_event._seconds - self._seconds) * 1000

    def synchronize(self, stream: Stream | None = None) -> None:
        pass

    wait = synchronize
