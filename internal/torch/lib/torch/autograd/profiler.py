"""The older face of `torch.profiler`."""

from __future__ import annotations

from typing import Any

from torch import profiler
from torch.profiler import record_function as record_function


class profile(profiler.profile):
    def __init__(
        self, enabled: bool = True, *, use_cuda: bool = False, use_device: object = None, **options: Any
    ) -> None:
        super().__init__(schedule=None if enabled else lambda step: profiler.ProfilerAction.NONE, **options)

    function_events = property(profiler.profile.events)

    @property
    def self_cpu_time_total(self) -> float:
        return self.events().self_cpu_time_total

    def table(self, *args: Any, **kwargs: Any) -> str:
        return self.events().table(*args, **kwargs)

    def __str__(self) -> str:
        return self.table()
