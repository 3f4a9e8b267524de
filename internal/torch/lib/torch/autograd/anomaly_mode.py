"""Anomaly mode: a backward pass that fails, or gives NaN, names the forward call that is at fault."""

from __future__ import annotations

import traceback

from torch._C import _autograd


def _stack() -> str:
    return "".join(traceback.format_stack()[:-1])


def is_anomaly_enabled() -> bool:
    return _autograd.anomaly()


class detect_anomaly:
    def __init__(self, check_nan: bool = True) -> None:
        self.previous = is_anomaly_enabled()

    def __enter__(self) -> None:
        _autograd.set_anomaly(_stack)

    def __exit__(self, *exception: object) -> None:
        _autograd.set_anomaly(_stack if self.previous else None)


class set_detect_anomaly(detect_anomaly):
    def __init__(self, mode: bool, check_nan: bool = True) -> None:
        super().__init__(check_nan)
        _autograd.set_anomaly(_stack if mode else None)

    def __enter__(self) -> None:
        pass
