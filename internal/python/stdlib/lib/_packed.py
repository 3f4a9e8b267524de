"""What compressed files and archives share."""

from __future__ import annotations

import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self


def is_path(target: object) -> bool:
    return isinstance(target, (str, bytes, os.PathLike))


class PackedFile(io.BytesIO):
    """A compressed file. It is expanded in memory when opened, and what is written is compressed at each flush."""

    def __init__(self, target: Any, mode: str, expand: Callable[[bytes], bytes], pack: Callable[[Any], bytes]) -> None:
        self._owns, self._pack, self._writes = is_path(target), pack, mode[0] != "r"
        self.fileobj = open(target, mode[0] + "b") if self._owns else target
        self.name: Any = getattr(self.fileobj, "name", "")
        self._flushed: int | None = None
        super().__init__(b"" if self._writes else expand(self.fileobj.read()))

    def write(self, data: Any, /) -> int:
        if not self._writes:
            raise io.UnsupportedOperation("not writable")
        return super().write(data)

    def flush(self) -> None:
        if self._writes and self._flushed != self.tell():
            self.fileobj.write(self._pack(self.getvalue()[self._flushed :]))
            self._flushed = self.tell()

    def close(self) -> None:
        if not self.closed:
            self.flush()
            super().close()
        if self._owns:
            self.fileobj.close()


def in_mode(file: Any, mode: str, **text_options: Any) -> Any:
    return io.TextIOWrapper(file, **text_options) if "t" in mode else file


class Archive:
    """A file of members, which it closes if it opened it."""

    _file: Any
    mode: str

    def __init__(self, target: Any, mode: str) -> None:
        self._owns = is_path(target)
        self._file = open(target, {"r": "rb", "a": "r+b"}.get(mode, mode + "b")) if self._owns else target
        self.mode = mode

    def _read(self, offset: int, size: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(size)

    def _finish(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        if self._file is not None and self.mode != "r":
            self._finish()
        if self._file is not None and self._owns:
            self._file.close()
        self._file = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()
