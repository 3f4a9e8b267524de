"""Pixels as bytes, in the layouts that Pillow calls raw modes."""

from __future__ import annotations

from typing import Any

from . import _imaging
from .ImageMode import getmode


def layout(mode: str, codec: str, args: tuple[Any, ...]) -> tuple[str, int, int]:
    """Return the raw mode, the bytes in a row or zero, and -1 if the bottom row is first."""
    if codec != "raw":
        raise OSError(f"codec {codec} not available")
    if len(args) == 1 and isinstance(args[0], tuple):
        (args,) = args
    raw, stride, direction = args + (mode, 0, 1)[len(args) :]
    return raw, stride, direction


def _shuffle(data: bytes, source: str, target: str) -> bytes:
    """Reorder the bands, which are named by letters. One that the source lacks is 255."""
    if not set(source + target) <= set("RGBAX"):
        raise ValueError(f"no way from raw mode {source} to {target}")
    count = len(data) // len(source)
    out = bytearray(b"\xff") * (count * len(target))
    for place, band in enumerate(target):
        if band in source:
            out[place :: len(target)] = data[source.index(band) : count * len(source) : len(source)]
    return bytes(out)


def _swap_pairs(data: bytes) -> bytes:
    return _shuffle(data, "RG", "GR")


def write(raster: Any, raw: str, stride: int, direction: int) -> bytes:
    mode, (width, height) = raster.mode, raster.size
    data = (raster.turn(1) if direction < 0 else raster).tobytes()
    if not data:
        return data
    if mode == "1" and raw == "1":
        digits, size = data.translate(b"0" + b"1" * 255), (width + 7) // 8
        rows = (digits[y * width : (y + 1) * width].ljust(8 * size, b"0") for y in range(height))
        data = b"".join(int(row, 2).to_bytes(size) for row in rows)
    elif mode == "1" and raw == "L":
        data = data.translate(b"\0" + b"\xff" * 255)
    elif mode == "I;16" and raw == "I;16B":
        data = _swap_pairs(data)
    elif raw != mode:
        data = _shuffle(data, mode, raw)
    size = len(data) // height
    if stride > size:
        data = b"".join(data[y * size : (y + 1) * size].ljust(stride, b"\0") for y in range(height))
    return data


def read(mode: str, size: tuple[int, int], data: bytes, raw: str, stride: int, direction: int) -> Any:
    width, height = size
    plain = raw in (mode, "1;8", "I;16B") or (mode, raw) in (("F", "F;32F"), ("I", "I;32S"), ("I", "I;32"))
    described = getmode(mode)
    pixel = len(described.bands) * int(described.typestr[2]) if plain else len(raw)
    row = (width + 7) // 8 if raw == "1" else width * pixel
    if stride > row:
        data = b"".join(data[y * stride : y * stride + row] for y in range(height))
    if raw == "1" and row:
        rows = (data[y * row : (y + 1) * row] for y in range(min(height, len(data) // row)))
        data = "".join(f"{int.from_bytes(bits):0{8 * row}b}"[:width] for bits in rows).encode()
        data = data.replace(b"0", b"\0")
    if mode == "1":
        data = data.translate(b"\0" + b"\xff" * 255)
    elif raw == "I;16B":
        data = _swap_pairs(data)
    elif not plain:
        data = _shuffle(data, raw, mode)
    raster = _imaging.new(mode, size, data)
    return raster.turn(1) if direction < 0 else raster
