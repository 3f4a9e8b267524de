"""Tar archives, plain or compressed. Extraction never writes outside its folder."""

from __future__ import annotations

import bz2
import gzip
import io
import os

from _archive import list_tar, write_tar
from _packed import Archive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

REGTYPE, LNKTYPE, SYMTYPE, DIRTYPE = b"0", b"1", b"2", b"5"
_EXPANDERS: dict[bytes, Callable[[bytes], bytes]] = {b"\x1f\x8b\x08": gzip.decompress, b"BZh": bz2.decompress}


class TarError(Exception):
    pass


class ReadError(TarError):
    pass


class CompressionError(TarError):
    pass


class OutsideDestinationError(TarError):
    pass


class TarInfo:
    def __init__(self, name: str = "") -> None:
        self.name, self.type, self.mode, self.linkname = name, REGTYPE, 0o644, ""
        self.size = self.mtime = self.offset_data = 0

    def isfile(self) -> bool:
        return self.type == REGTYPE

    def isdir(self) -> bool:
        return self.type == DIRTYPE

    def issym(self) -> bool:
        return self.type == SYMTYPE

    def islnk(self) -> bool:
        return self.type == LNKTYPE

    isreg = isfile


def _listed(name: str, offset: int, size: int, kind: int, mode: int, mtime: int, link: str) -> TarInfo:
    info = TarInfo(name.rstrip("/"))
    vars(info).update(offset_data=offset, size=size, type=bytes([kind]), mode=mode, mtime=mtime, linkname=link)
    return info


def _within(root: str, *parts: str) -> str:
    target = os.path.realpath(os.path.join(root, *parts))
    if target != root and not target.startswith(os.path.join(root, "")):
        raise OutsideDestinationError(f"{parts[-1]!r} leads to {target!r}, which is outside the destination")
    return target


class TarFile(Archive):
    _file: Any

    def __init__(self, name: Any = None, mode: str = "r", fileobj: Any = None, **options: Any) -> None:
        purpose, _, self._packing = mode.replace("|", ":").partition(":")
        if purpose == "a" or self._packing == "xz" or purpose != "r" and self._packing not in ("", "gz"):
            raise CompressionError(f"mode {mode!r} is not supported")
        super().__init__(fileobj or name, purpose)
        self.name, self.members = name, list[TarInfo]()
        self._written: list[Any] = []
        if purpose == "r":
            self._list()

    open = classmethod(lambda cls, *args, **options: cls(*args, **options))

    def _list(self) -> None:
        expand = _EXPANDERS.get(self._read(0, 3))
        self._file.seek(0)
        if expand:
            data = expand(self._file.read())
            self.close()
            self._file = io.BytesIO(data)
        try:
            self.members = [_listed(*entry) for entry in list_tar(self._file)]
        except ValueError as error:
            self.close()
            raise ReadError(f"file could not be opened successfully: {error}") from None

    def __iter__(self) -> Iterator[TarInfo]:
        return iter(self.members)

    def getmembers(self) -> list[TarInfo]:
        return self.members

    def getnames(self) -> list[str]:
        return [info.name for info in self]

    def getmember(self, name: str | TarInfo) -> TarInfo:
        if isinstance(name, TarInfo):
            return name
        for info in reversed(self.members):
            if info.name == name.rstrip("/"):
                return info
        raise KeyError(f"filename {name!r} not found")

    def extractfile(self, member: str | TarInfo) -> Any:
        info = self.getmember(member)
        info = self.getmember(info.linkname) if info.islnk() else info
        return io.BytesIO(self._read(info.offset_data, info.size)) if info.isfile() else None

    def extract(self, member: str | TarInfo, path: Any = "", **options: Any) -> None:
        info, root = self.getmember(member), os.path.realpath(path or ".")
        target = _within(root, info.name.lstrip("/"))
        os.makedirs(target if info.isdir() else os.path.dirname(target), exist_ok=True)
        if info.issym():
            _within(root, os.path.dirname(target), info.linkname)
            os.symlink(info.linkname, target)
        elif source := self.extractfile(info):
            with io.open(target, "wb") as file:
                file.write(source.read())
            os.chmod(target, info.mode & 0o755 | 0o600)

    def extractall(self, path: Any = ".", members: Any = None, **options: Any) -> None:
        for member in self if members is None else members:
            self.extract(member, path)

    def addfile(self, tarinfo: TarInfo, fileobj: Any = None) -> None:
        data = fileobj.read(tarinfo.size) if fileobj else b""
        self.members.append(tarinfo)
        self._written.append(
            (tarinfo.name, data, ord(tarinfo.type), tarinfo.mode, int(tarinfo.mtime), tarinfo.linkname)
        )

    def add(self, name: Any, arcname: Any = None, recursive: bool = True) -> None:
        status, info = os.stat(name), TarInfo(os.fspath(arcname or name).lstrip("/"))
        info.mode, info.mtime = status.st_mode & 0o777, int(status.st_mtime)
        if os.path.isdir(name):
            info.type = DIRTYPE
            self.addfile(info)
            for child in sorted(os.listdir(name)) if recursive else ():
                self.add(os.path.join(name, child), os.path.join(info.name, child))
        else:
            info.size = status.st_size
            with io.open(name, "rb") as file:
                self.addfile(info, file)

    def _finish(self) -> None:
        data = write_tar(self._written)
        self._file.write(gzip.compress(data) if self._packing else data)


open = TarFile


def is_tarfile(name: Any) -> bool:
    try:
        TarFile(name).close()
    except TarError:
        return False
    return True
