"""Pillow's interface and pixels, over Magneto's own imaging code."""

from typing import Any

from _unavailable import placeholders

# The release whose pixels these are.
__version__ = "12.3.0"

_REASON = "Magneto's PIL does not include it"
_ABSENT = ("ImageCms", "ImageGrab", "ImageMath", "ImageMorph", "ImagePath", "ImageQt", "ImageShow", "ImageTk")


class UnidentifiedImageError(OSError):
    """The file is in no format that can be read."""


def __getattr__(name: str) -> Any:
    if name in _ABSENT:
        return placeholders(__name__, _REASON)(name)
    raise AttributeError(f"module 'PIL' has no attribute {name!r}")
