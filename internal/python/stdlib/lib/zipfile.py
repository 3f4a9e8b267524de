"""Zip archives. Members that are written stay in memory until the archive is closed."""

from __future__ import annotations

import io
import os
import time
import zlib
from datetime import UTC, datetime

from _archive import list_zip, write_zip
from _packed import Archive, is_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA = 0, 8, 12, 14


class BadZipFile(Exception):
    pass


class ZipInfo:
    def __init__(self, filename: str = "NoName", date_time: Any = (1980, 1, 1, 0, 0, 0)) -> None:
        self.filename, self.date_time = filename, date_time
        self.compress_type = self.file_size = self.compress_size = self.CRC = self.flag_bits = self._offset = 0
        self.external_attr = 0o600 << 16
        self._data: bytes | None = None

    def is_dir(self) -> bool:
        return self.filename.endswith("/")


def _listed(name: str, *numbers: int) -> ZipInfo:
    *layout, seconds, flags = numbers
    info = ZipInfo(name, tuple(time.gmtime(seconds))[:6])
    info._offset, info.file_size, info.compress_size, info.compress_type, info.CRC, info.external_attr = layout
    info.flag_bits = flags
    return info


class ZipFile(Archive):
    def __init__(self, file: Any, mode: str = "r", compression: int = ZIP_STORED, *more: Any, **options: Any) -> None:
        if mode not in ("r", "w", "x", "a"):
            raise ValueError("ZipFile requires mode 'r', 'w', 'x', or 'a'")
        if compression not in (ZIP_STORED, ZIP_DEFLATED):
            raise NotImplementedError("That compression method is not supported")
        is_new = mode == "a" and is_path(file) and not os.path.exists(file)
        super().__init__(file, "w" if is_new else mode)
        self.filename, self.compression, self.filelist = getattr(self._file, "name", None), compression, []
        try:
            if mode == "r" or mode == "a" and not is_new:
                self.filelist = [_listed(*entry) for entry in list_zip(self._file, self._file.seek(0, os.SEEK_END))]
        except ValueError:
            self.mode = "r"
            self.close()
            raise BadZipFile("File is not a zip file") from None
        self.NameToInfo = {info.filename: info for info in self.filelist}

    def namelist(self) -> list[str]:
        return [info.filename for info in self.filelist]

    def infolist(self) -> list[ZipInfo]:
        return self.filelist

    def getinfo(self, name: str | ZipInfo) -> ZipInfo:
        if isinstance(name, str) and name not in self.NameToInfo:
            raise KeyError(f"There is no item named {name!r} in the archive")
        return self.NameToInfo[name] if isinstance(name, str) else name

    def read(self, name: str | ZipInfo) -> bytes:
        info = self.getinfo(name)
        if self._file is None:
            raise ValueError("Attempt to use ZIP archive that was already closed")
        if info._data is not None:
            return info._data
        if info.flag_bits & 1 or info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise NotImplementedError(f"{info.filename!r} is encrypted, or compressed by a method other than deflate")
        data = self._read(info._offset, info.compress_size)
        if info.compress_type == ZIP_DEFLATED and info.file_size:
            data = zlib.decompress(data, -zlib.MAX_WBITS)
        if info.file_size and zlib.crc32(data) != info.CRC:
            raise BadZipFile(f"Bad CRC-32 for file {info.filename!r}")
        return data[: info.file_size]

    def open(self, name: Any, mode: str = "r", *, force_zip64: bool = False) -> Any:
        return io.BytesIO(self.read(name)) if mode == "r" else _NewMember(self, name)

    def extract(self, member: str | ZipInfo, path: Any = None) -> str:
        info = self.getinfo(member)
        # Without drives, roots and steps upward, the member stays below path.
        names = [os.path.splitdrive(name)[1] for name in info.filename.replace(os.sep, "/").split("/")]
        parts = [name for name in names if name not in ("", ".", "..")]
        target = os.path.join(path or os.getcwd(), *parts)
        os.makedirs(target if info.is_dir() else os.path.dirname(target), exist_ok=True)
        if not info.is_dir():
            data = self.read(info)
            with open(target, "wb") as file:
                file.write(data)
        return target

    def extractall(self, path: Any = None, members: Any = None) -> None:
        for member in self.filelist if members is None else members:
            self.extract(member, path)

    def writestr(self, zinfo_or_arcname: Any, data: Any, compress_type: int | None = None, **level: Any) -> None:
        if self.mode == "r" or self._file is None:
            raise ValueError("write() requires mode 'w', 'x', or 'a'")
        if not isinstance(info := zinfo_or_arcname, ZipInfo):
            info = ZipInfo(info, tuple(time.localtime())[:6])
            info.compress_type = self.compression
        info._data = data.encode() if isinstance(data, str) else bytes(data)
        info.file_size, info.CRC = len(info._data), zlib.crc32(info._data)
        info.compress_type = info.compress_type if compress_type is None else compress_type
        self.filelist.append(info)
        self.NameToInfo[info.filename] = info

    def write(self, filename: Any, arcname: Any = None, compress_type: int | None = None, **level: Any) -> None:
        name = os.path.splitroot(os.path.normpath(arcname or filename))[2].replace(os.sep, "/")
        if os.path.isdir(filename):
            self.writestr(name + "/", b"")
        else:
            with open(filename, "rb") as file:
                self.writestr(name, file.read(), compress_type)
        self.filelist[-1].external_attr = os.stat(filename).st_mode << 16

    def _finish(self) -> None:
        data = write_zip(
            (info.filename, self.read(info), info.compress_type, info.external_attr >> 16, _seconds(*info.date_time))
            for info in self.filelist
        )
        if self.mode == "a":
            self._file.seek(0)
            self._file.truncate(0)
        self._file.write(data)


def _seconds(year: int, month: int, day: int, hour: int, minute: int, second: int) -> int:
    return int(datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp())


class _NewMember(io.BytesIO):
    def __init__(self, archive: ZipFile, name: Any) -> None:
        super().__init__()
        self._archive, self._name = archive, name

    def close(self) -> None:
        if not self.closed:
            self._archive.writestr(self._name, self.getvalue())
        super().close()


def is_zipfile(filename: Any) -> bool:
    try:
        ZipFile(filename).close()
    except (OSError, BadZipFile):
        return False
    return True
