"""What each mode's pixels hold, and how a pixel's value becomes bytes."""

from __future__ import annotations

import operator
import struct
from typing import Any, NamedTuple


class ModeDescriptor(NamedTuple):
    mode: str
    bands: tuple[str, ...]
    basemode: str
    basetype: str
    typestr: str

    def __str__(self) -> str:
        return self.mode


_MODES = {
    descriptor.mode: descriptor
    for descriptor in (
        ModeDescriptor("1", ("1",), "L", "L", "|b1"),
        ModeDescriptor("I", ("I",), "L", "I", "<i4"),
        ModeDescriptor("F", ("F",), "L", "F", "<f4"),
        ModeDescriptor("I;16", ("I",), "L", "L", "<u2"),
        ModeDescriptor("P", ("P",), "P", "L", "|u1"),
        ModeDescriptor("YCbCr", ("Y", "Cb", "Cr"), "RGB", "L", "|u1"),
        *(ModeDescriptor(mode, tuple(mode), "L", "L", "|u1") for mode in ("L", "LA", "La")),
        *(
            ModeDescriptor(mode, tuple(mode), "RGB", "L", "|u1")
            for mode in ("PA", "RGB", "RGBA", "RGBa", "RGBX", "CMYK", "HSV")
        ),
    )
}

# The struct formats of the modes whose samples are wider than a byte.
_WIDE = {"I": "<i", "F": "<f", "I;16": "<H"}


def getmode(mode: str) -> ModeDescriptor:
    return _MODES[mode]


def _pack(mode: str, value: Any) -> bytes:
    if mode not in _MODES:
        raise ValueError("unrecognized image mode")
    count = len(_MODES[mode].bands)
    if isinstance(value, tuple) and len(value) == 1:
        (value,) = value
    if mode == "F":
        return struct.pack("<f", value)
    if count > 1 and isinstance(value, tuple):
        sizes = (2,) if count == 2 else (3, 4)
        if len(value) not in sizes:
            wanted = "one or two" if count == 2 else "one, three or four"
            raise TypeError(f"color must be int, or tuple of {wanted} elements")
        return bytes(min(max(operator.index(sample), 0), 255) for sample in (*value, 255)[:count])
    if not isinstance(value, int):
        raise TypeError(f"color must be int or {'tuple' if count > 1 else 'single-element tuple'}")
    if mode in _WIDE:
        return (value & 0xFFFFFFFF).to_bytes(4, "little")[: struct.calcsize(_WIDE[mode])]
    if count == 1:
        return bytes([min(max(value, 0), 255)])
    samples = (value & 0xFFFFFFFF).to_bytes(4, "little")
    return samples[::3] if count == 2 else samples[:count]


def _unpack(mode: str, data: bytes) -> list[Any]:
    """Return the value of each pixel in data."""
    if mode in _WIDE:
        return [value for (value,) in struct.iter_unpack(_WIDE[mode], data)]
    count = len(_MODES[mode].bands)
    return list(data) if count == 1 else list(zip(*(data[band::count] for band in range(count))))
