"""Changes of mode that carry info["transparency"] along."""

from __future__ import annotations

import warnings
from typing import Any

from . import _imaging
from .ImageMode import _pack, _unpack

_WITH_ALPHA = ("LA", "La", "PA", "RGBA", "RGBa")


def alphas(transparency: int | bytes) -> bytes:
    """Return the alpha of a palette's first entries."""
    if isinstance(transparency, int):
        return b"\xff" * transparency + b"\0"
    if not isinstance(transparency, bytes):
        raise ValueError("Transparency for P mode should be bytes or int")
    return transparency


def with_alphas(raster: Any, transparency: int | bytes) -> Any:
    levels = alphas(transparency)[:256]
    palette = bytearray(raster.palette)
    palette += b"\0\0\0\xff" * (len(levels) - len(palette) // 4)
    palette[3 : 4 * len(levels) : 4] = levels
    return raster.with_palette(raster.mode, palette)


def convert(raster: Any, info: dict[Any, Any], mode: str, dither: bool) -> Any:
    """Return the raster in another mode, and change info to suit it."""
    key, source = info.get("transparency"), raster.mode
    if key is None:
        return raster.convert(mode, dither)
    if source == "P" and mode in _WITH_ALPHA:
        return with_alphas(raster, info.pop("transparency")).convert(mode, dither)
    if source in ("1", "L", "I", "I;16", "RGB") and mode in _WITH_ALPHA and mode != "PA":
        return raster.convert_keyed(mode, _pack(source, info.pop("transparency")))
    if source in ("L", "RGB", "P") and mode in ("L", "RGB", "P"):
        if isinstance(info.pop("transparency"), bytes):
            warnings.warn("A palette's alpha is lost unless the image is converted to RGBA", stacklevel=3)
        else:
            pixel = _imaging.new(source, (1, 1), _pack(source, key)).with_palette(source, raster.palette)
            (info["transparency"],) = _unpack(mode, pixel.convert(mode, False).tobytes())
    return raster.convert(mode, dither)
