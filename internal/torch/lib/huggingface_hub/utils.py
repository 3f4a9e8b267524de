"""The token, the progress bar's switch, and the exceptions under their older home."""

from __future__ import annotations

import os
import sys

from _unavailable import placeholders

from huggingface_hub import errors
from huggingface_hub._native import stored_token

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ONLY_DOWNLOADS = "Magneto's huggingface_hub only downloads"

_bars_disabled = False


def get_token() -> str | None:
    return stored_token() or None


def disable_progress_bars() -> None:
    global _bars_disabled
    _bars_disabled = True


def enable_progress_bars() -> None:
    global _bars_disabled
    _bars_disabled = False


def are_progress_bars_disabled() -> bool:
    setting = os.environ.get("HF_HUB_DISABLE_PROGRESS_BARS")
    return _bars_disabled if setting is None else setting.upper() in ("1", "ON", "YES", "TRUE")


def _shows_progress() -> bool:
    """A bar is for a terminal, unless the variable asks for it."""
    wanted = "HF_HUB_DISABLE_PROGRESS_BARS" in os.environ or (sys.__stderr__ is not None and sys.__stderr__.isatty())
    return wanted and not are_progress_bars_disabled()


def __getattr__(name: str) -> Any:
    found = vars(errors).get(name)
    return found if isinstance(found, type) else placeholders(__name__, ONLY_DOWNLOADS)(name)
