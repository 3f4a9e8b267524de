"""Timing the operators, graphs and named ranges of the thread that starts the profile."""

from __future__ import annotations

import sys
from enum import Enum

from torch import _C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from torch.profiler._events import EventList

ProfilerActivity = Enum("ProfilerActivity", "CPU XPU CUDA MTIA HPU PrivateUse1", module=__name__, start=0)
ProfilerAction = Enum("ProfilerAction", "NONE WARMUP RECORD RECORD_AND_SAVE", module=__name__, start=0)

_RECORDING = (ProfilerAction.RECORD, ProfilerAction.RECORD_AND_SAVE)


def _call_outside_graph(function: Callable[..., Any], *args: Any) -> Any:
    config = sys.modules["torch._dynamo.config"] if _C._is_compiling() else None
    if config is not None and config.capture_profiler_record_function and not _C._is_fullgraph():
        return _C._call_uncompiled("a range of record_function", function, *args)
    return function(*args)


class record_function:
    """Names a block, or each call of a function, in profiles. A graph runs as a whole, with no ranges in it."""

    def __init__(self, name: str, args: str | None = None) -> None:
        self.name = name
        self._end: Callable[[], None] | None = None

    def __enter__(self) -> record_function:
        self._end = _call_outside_graph(_C._begin_range, self.name)
        return self

    def __exit__(self, *exception: object) -> None:
        if self._end is not None:
            _call_outside_graph(self._end)

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        from functools import wraps

        @wraps(function)
        def recorded(*args: Any, **kwargs: Any) -> Any:
            with record_function(self.name):
                return function(*args, **kwargs)

        return recorded


def supported_activities() -> set[ProfilerActivity]:
    return {ProfilerActivity.CPU}


def schedule(*, wait: int, warmup: int, active: int, repeat: int = 0, skip_first: int = 0) -> Callable[[int], Any]:
    """Gives the action for each step, in cycles of waiting, warming up and recording."""
    if min(wait, warmup, repeat, skip_first) < 0 or active <= 0:
        raise AssertionError("Invalid profiler schedule arguments")

    def action(step: int) -> ProfilerAction:
        cycle, position = divmod(step - skip_first, wait + warmup + active)
        if cycle < 0 or 0 < repeat <= cycle or position < wait:
            return ProfilerAction.NONE
        if position < wait + warmup:
            return ProfilerAction.WARMUP
        return ProfilerAction.RECORD if position < wait + warmup + active - 1 else ProfilerAction.RECORD_AND_SAVE

    return action


def tensorboard_trace_handler(
    dir_name: str, worker_name: str | None = None, use_gzip: bool = False
) -> Callable[[profile], None]:
    def save(profiler: profile) -> None:
        import os
        import time

        os.makedirs(dir_name, exist_ok=True)
        name = f"{worker_name or os.getpid()}.{time.time_ns()}.pt.trace.json{'.gz' * use_gzip}"
        profiler.export_chrome_trace(os.path.join(dir_name, name))

    return save


class profile:
    """Records within a `with` block, or between `start` and `stop`. `with_flops` adds the kernels of each graph."""

    def __init__(
        self,
        *,
        activities: Iterable[ProfilerActivity] | None = None,
        schedule: Callable[[int], ProfilerAction] | None = None,
        on_trace_ready: Callable[[profile], Any] | None = None,
        record_shapes: bool = False,
        profile_memory: bool = False,
        with_stack: bool = False,
        with_flops: bool = False,
        with_modules: bool = False,
        acc_events: bool = False,
    ) -> None:
        if profile_memory:
            import warnings

            warnings.warn("profile_memory is not implemented: the profile has times only", stacklevel=2)
        self.schedule = schedule or (lambda step: ProfilerAction.RECORD)
        self.on_trace_ready = on_trace_ready
        self.record_shapes, self.with_stack, self.with_flops = record_shapes, with_stack, with_flops
        self.acc_events = acc_events
        self.step_num = 0
        self._running = False
        self._spans: list[Any] = []

    def __enter__(self) -> profile:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> None:
        if not self._running and self.schedule(self.step_num) in _RECORDING:
            # Cycles that are kept together follow one another in a trace.
            start = max((span[3] for span in self._spans), default=0.0) if self.acc_events else 0.0
            _C._start_profile(self.with_stack, self.with_flops, start)
            self._running = True

    def stop(self) -> None:
        if self._running:
            self._running = False
            self._spans = (self._spans if self.acc_events else []) + _C._stop_profile()
            if self.on_trace_ready is not None:
                self.on_trace_ready(self)

    def step(self) -> None:
        self.step_num += 1
        if self.schedule(self.step_num - 1) is ProfilerAction.RECORD_AND_SAVE or (
            self.schedule(self.step_num) not in _RECORDING
        ):
            self.stop()
        self.start()

    def events(self) -> EventList:
        from torch.profiler._events import EventList

        return EventList.from_spans(self._spans, self.record_shapes)

    def key_averages(self, group_by_input_shape: bool = False, group_by_stack_n: int = 0) -> EventList:
        return self.events().key_averages(group_by_input_shape, group_by_stack_n)

    def export_chrome_trace(self, path: str) -> None:
        self.events().export_chrome_trace(path)
