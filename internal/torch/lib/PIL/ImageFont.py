"""Text cannot be drawn. The default font exists, since programs load it whether or not they write."""

from typing import Any

from _unavailable import placeholders

from . import _REASON

__getattr__ = placeholders(__name__, _REASON)


def load_default(size: float | None = None) -> Any:
    return __getattr__("ImageFont")
