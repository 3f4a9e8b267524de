"""What one process can answer for itself. Starting others raises an error."""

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
