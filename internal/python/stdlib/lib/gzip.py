"""Files in the gzip format."""

from __future__ import annotations

import zlib

from _packed import PackedFile, in_mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_GZIP_WINDOW = 31


class BadGzipFile(OSError):
    pass


def compress(data: Any, compresslevel: int = 9, *, mtime: Any = None) -> bytes:
    return zlib.compress(data, compresslevel, _GZIP_WINDOW)


def decompress(data: Any) -> bytes:
    if data and data[:2] != b"\x1f\x8b":
        raise BadGzipFile(f"Not a gzipped file ({bytes(data[:2])!r})")
    try:
        return zlib.decompress(data, _GZIP_WINDOW) if data else b""
    except zlib.error as error:
        if "EOF" in str(error):
            raise EOFError("Compressed file ended before the end-of-stream marker was reached") from None
        raise BadGzipFile(str(error)) from None


class GzipFile(PackedFile):
    def __init__(
        self, filename: Any = None, mode: Any = None, compresslevel: int = 9, fileobj: Any = None, mtime: Any = None
    ) -> None:
        mode = mode or getattr(fileobj, "mode", "rb")
        super().__init__(fileobj or filename, mode, decompress, lambda data: compress(data, compresslevel))


def open(filename: Any, mode: str = "rb", compresslevel: int = 9, **text_options: Any) -> Any:
    return in_mode(GzipFile(filename, mode, compresslevel), mode, **text_options)
