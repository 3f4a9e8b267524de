"""EXIF data, which has the structure of a TIFF file."""

from __future__ import annotations

import struct
from collections.abc import Iterator, MutableMapping
from fractions import Fraction
from typing import Any

from . import _imaging

_PREFIX = b"Exif\0\0"
_TEXT, _SHORT, _LONG, _RATIO, _OPAQUE, _SIGNED, _SIGNED_RATIO, _DOUBLE = 2, 3, 4, 5, 7, 9, 10, 12
_FORMATS = {3: "H", 4: "I", 5: "II", 6: "b", 8: "h", 9: "i", 10: "ii", 11: "f", 12: "d", 13: "I"}

# The tags whose value is the offset of another directory, and the directory that each is in.
_PARENTS = {0x8769: None, 0x8825: None, 0xA005: 0x8769}


def _decode(order: str, kind: int, data: bytes) -> Any:
    if kind == _TEXT:
        return data.removesuffix(b"\0").decode("latin-1")
    if kind not in _FORMATS:
        return data
    values = [
        first if not rest else Fraction(first, rest[0]) if rest[0] else float("nan")
        for first, *rest in struct.iter_unpack(order + _FORMATS[kind], data)
    ]
    return values[0] if len(values) == 1 else tuple(values)


def _encode(value: Any) -> tuple[int, int, bytes]:
    """Return the narrowest type that holds a value, the count, and the bytes."""
    if isinstance(value, str):
        return _TEXT, len(value) + 1, value.encode("latin-1", "replace") + b"\0"
    if isinstance(value, bytes):
        return _OPAQUE, len(value), value
    values = value if isinstance(value, (tuple, list)) else (value,)
    if all(isinstance(number, int) for number in values):
        kind, parts = _SIGNED if min(values) < 0 else _SHORT if max(values) < 1 << 16 else _LONG, values
    elif all(isinstance(number, (int, Fraction)) for number in values):
        kind = _SIGNED_RATIO if min(values) < 0 else _RATIO
        parts = [part for number in values for part in number.as_integer_ratio()]
    else:
        kind, parts = _DOUBLE, values
    return kind, len(values), struct.pack(">" + _FORMATS[kind] * len(values), *parts)


class Exif(MutableMapping[int, Any]):
    """The first directory's values by tag."""

    def __init__(self) -> None:
        self.load(b"")

    def load(self, data: bytes) -> None:
        self._data = data.removeprefix(_PREFIX)
        self._values = self._read(0)
        self._directories: dict[int, dict[int, Any]] = {}

    def _read(self, offset: int) -> dict[int, Any]:
        try:
            big_endian, fields = _imaging.read_directory(self._data, offset)
        except OSError:  # cameras do write damaged data, and the picture is still good
            return {}
        return {tag: _decode(">" if big_endian else "<", kind, data) for tag, kind, data in fields}

    def get_ifd(self, tag: int) -> dict[int, Any]:
        if tag not in self._directories:
            parent = _PARENTS.get(tag)
            offset = (self.get_ifd(parent) if parent else self._values).get(tag)
            self._directories[tag] = self._read(offset) if offset and isinstance(offset, int) else {}
        return self._directories[tag]

    def tobytes(self) -> bytes:
        out = bytearray(b"MM\0*\0\0\0\0")
        struct.pack_into(">I", out, 4, self._write(out, None, self._values))
        return _PREFIX + out

    def _write(self, out: bytearray, owner: int | None, values: dict[int, Any]) -> int:
        """Append a directory after all that it refers to, and return its offset."""
        fields = {tag: _encode(value) for tag, value in values.items() if tag not in _PARENTS}
        for tag, parent in _PARENTS.items():
            if parent == owner and (inner := self.get_ifd(tag)):
                fields[tag] = _LONG, 1, self._write(out, tag, inner).to_bytes(4)
        entries = len(fields).to_bytes(2)
        for tag, (kind, count, data) in sorted(fields.items()):
            entries += struct.pack(">HHI4s", tag, kind, count, data if len(data) <= 4 else len(out).to_bytes(4))
            if len(data) > 4:
                out += data + bytes(len(data) % 2)
        out += entries + bytes(4)
        return len(out) - len(entries) - 4

    def __getitem__(self, tag: int) -> Any:
        return self._values[tag]

    def __setitem__(self, tag: int, value: Any) -> None:
        self._values[tag] = value

    def __delitem__(self, tag: int) -> None:
        del self._values[tag]
        self._directories.pop(tag, None)

    def __iter__(self) -> Iterator[int]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __str__(self) -> str:
        return str(self._values)
