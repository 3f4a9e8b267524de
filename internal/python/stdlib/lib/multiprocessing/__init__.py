"""What one process can answer for itself. A pool has threads, and starting a process raises an error."""

from __future__ import annotations

import os
import threading
from types import SimpleNamespace

from _unavailable import placeholders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__getattr__ = placeholders(__name__, "Magneto runs one process; use threading or concurrent.futures")

Lock, RLock, Event = threading.Lock, threading.RLock, threading.Event
cpu_count = os.cpu_count


def current_process() -> Any:
    return SimpleNamespace(name="MainProcess", pid=os.getpid(), daemon=False, _identity=())


def parent_process() -> None:
    """Return None, as the main process does."""


def freeze_support() -> None:
    """Do nothing, as on any system that forks."""


def Pool(*args: Any, **options: Any) -> Any:
    from .pool import Pool

    return Pool(*args, **options)


def set_start_method(method: str | None, force: bool = False) -> None:
    """Accept any, since a pool's workers are threads."""


def get_start_method(allow_none: bool = False) -> str:
    return "spawn"


def get_context(method: str | None = None) -> Any:
    return __import__(__name__)
