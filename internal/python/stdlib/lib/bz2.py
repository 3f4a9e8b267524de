"""Reading files in the bzip2 format."""

from __future__ import annotations

import zlib

from _packed import PackedFile, in_mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def decompress(data: Any) -> bytes:
    try:
        return vars(zlib)["_bunzip"](data)
    except zlib.error:
        raise OSError("Invalid data stream") from None


def compress(data: Any, compresslevel: int = 9) -> NoReturn:
    raise NotImplementedError("bz2 can be read here, but not written; use gzip")


class BZ2File(PackedFile):
    def __init__(self, filename: Any, mode: str = "r") -> None:
        if mode[0] != "r":
            compress(b"")  # fails before the file is emptied
        super().__init__(filename, mode, decompress, compress)


def open(filename: Any, mode: str = "rb", **text_options: Any) -> Any:
    return in_mode(BZ2File(filename, mode), mode, **text_options)
