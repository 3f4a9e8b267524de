"""Arrays in files: .npy, .npz, and memory maps."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import contextmanager, nullcontext

from numpy import _native as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MODES = {"readonly": "r", "copyonwrite": "c", "readwrite": "r+", "write": "w+"}


class memmap(np.ndarray):
    """An array over part of a file."""

    __module__ = "numpy"
    _mapping: Any
    filename: Any
    mode: Any
    offset: Any

    def __new__(
        cls, filename: Any, dtype: Any = "u1", mode: str = "r+", offset: int = 0, shape: Any = None, order: str = "C"
    ) -> memmap:
        dtype, mode = np.dtype(dtype), _MODES.get(mode, mode)
        if mode not in _MODES.values():
            raise ValueError(f"mode must be one of {[*_MODES.values(), *_MODES]!r} (got {mode!r})")
        if dtype.hasobject or not dtype.itemsize:
            raise ValueError(f"cannot map an array of {dtype!r}")
        if mode == "w+" and shape is None:
            raise ValueError("shape must be given if mode == 'w+'")
        path = filename.name if hasattr(filename, "read") else os.fspath(filename)

        length = 0 if mode == "w+" else os.path.getsize(path)
        if shape is None:
            shape, rest = divmod(length - offset, dtype.itemsize)
            if rest:
                raise ValueError("Size of available data is not a multiple of the data-type size.")
        count = np.broadcast_to(0, shape).size
        needed = offset + count * dtype.itemsize
        if needed > length or mode == "w+":
            if "+" not in mode:
                raise ValueError("mmap length is greater than file size")
            _grow(path, needed, mode == "w+")

        flat, mapping = np._map(path, mode, offset, count, dtype)
        self = flat.reshape(shape, order=order).view(cls)
        self._mapping, self.filename, self.mode, self.offset = mapping, os.path.abspath(path), mode, offset
        return self

    def __array_finalize__(self, origin: Any) -> None:
        mapped = isinstance(origin, memmap) and self.base is not None
        self._mapping, self.filename, self.mode, self.offset = (
            (origin._mapping, origin.filename, origin.mode, origin.offset) if mapped else (None,) * 4
        )

    def flush(self) -> None:
        if self._mapping is not None:
            np._flush(self._mapping)


def _grow(path: Any, length: int, cleared: bool) -> None:
    with open(path, "wb" if cleared else "r+b") as file:
        if length:
            file.seek(length - 1)
            file.write(b"\0")


def open_memmap(
    filename: Any, mode: str = "r+", dtype: Any = None, shape: Any = None, fortran_order: bool = False
) -> memmap:
    """Maps the elements of a .npy file, which mode "w+" makes."""
    with open(filename, "wb" if "w" in mode else "rb") as file:
        if "w" in mode:
            np._write_header(file, shape, fortran_order, np.dtype(dtype))
            mode = "r+"
        else:
            shape, fortran_order, dtype = np._read_header(file)
        offset = file.tell()
    return memmap(filename, dtype, mode, offset, shape, "F" if fortran_order else "C")


def read_array(fp: Any, allow_pickle: bool = False) -> Any:
    return np._read_array(fp, allow_pickle, "ASCII")


def write_array(fp: Any, array: Any, version: object = None, allow_pickle: bool = True) -> None:
    np._write_array(fp, array, allow_pickle)


class NpzFile(Mapping):
    """The arrays in a .npz file, each read when it is asked for."""

    def __init__(self, file: Any, allow_pickle: bool = False, encoding: str = "ASCII") -> None:
        from zipfile import ZipFile

        self.zip, self.allow_pickle, self._encoding = ZipFile(file), allow_pickle, encoding
        self._members = {name.removesuffix(".npy"): name for name in self.zip.namelist()}
        self.files = list(self._members)

    def __getitem__(self, key: str) -> Any:
        name = self._members.get(str(key).removesuffix(".npy"))
        if name is None:
            raise KeyError(f"{key} is not a file in the archive")
        with self.zip.open(name) as member:
            return np._read_array(member, self.allow_pickle, self._encoding) if name.endswith(".npy") else member.read()

    def __contains__(self, key: object) -> bool:
        return key in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)

    def __enter__(self) -> NpzFile:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.zip.close()


def load(
    file: Any,
    mmap_mode: str | None = None,
    allow_pickle: bool = False,
    fix_imports: bool = True,
    encoding: str = "ASCII",
) -> Any:
    with nullcontext(file) if hasattr(file, "read") else open(file, "rb") as opened:
        start = opened.read(6)
        if not start:
            raise EOFError("No data left in file")
        opened.seek(-len(start), os.SEEK_CUR)
        if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return NpzFile(file, allow_pickle, encoding)
        if start == b"\x93NUMPY":
            return open_memmap(file, mmap_mode) if mmap_mode else np._read_array(opened, allow_pickle, encoding)
        if not allow_pickle:
            raise ValueError(
                "This file is neither .npy nor .npz. If it contains pickled data and you trust it, "
                "pass allow_pickle=True, which lets the file run any code."
            )
        import pickle

        return pickle.load(opened, encoding=encoding)


@contextmanager
def _replacing(file: Any, suffix: str) -> Iterator[Any]:
    """Opens a file to write. A path keeps its old contents, which may be mapped, until the new ones are whole."""
    if hasattr(file, "write"):
        yield file
        return
    path = os.path.realpath(os.fsdecode(file).removesuffix(suffix) + suffix)
    partial = f"{path}.{os.urandom(4).hex()}.partial"
    try:
        with open(partial, "wb") as opened:
            yield opened
        os.replace(partial, path)
    except FileNotFoundError as error:
        raise FileNotFoundError(error.errno, error.strerror, os.fsdecode(file)) from None
    finally:
        if os.path.exists(partial):
            os.remove(partial)


def save(file: Any, arr: Any, allow_pickle: bool = True) -> None:
    with _replacing(file, ".npy") as opened:
        np._write_array(opened, arr, allow_pickle)


def _save_archive(
    file: Any, unnamed: tuple[Any, ...], named: dict[str, Any], allow_pickle: bool, deflate: bool
) -> None:
    from io import BytesIO
    from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

    for i, array in enumerate(unnamed):
        if named.setdefault(f"arr_{i}", array) is not array:
            raise ValueError(f"Cannot use un-named variables and keyword arr_{i}")
    with _replacing(file, ".npz") as opened, ZipFile(opened, "w", ZIP_DEFLATED if deflate else ZIP_STORED) as archive:
        for name, array in named.items():
            member = BytesIO()
            np._write_array(member, array, allow_pickle)
            archive.writestr(name + ".npy", member.getvalue())


def savez(file: Any, *args: Any, allow_pickle: bool = True, **kwds: Any) -> None:
    _save_archive(file, args, kwds, allow_pickle, deflate=False)


def savez_compressed(file: Any, *args: Any, allow_pickle: bool = True, **kwds: Any) -> None:
    _save_archive(file, args, kwds, allow_pickle, deflate=True)
