"""The operating system: its native calls, and what is built from them."""

from __future__ import annotations

import posix
import sys

if sys.platform == "win32":
    import ntpath as path
else:
    import posixpath as path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self
else:  # the stubs describe more than the native module has, and differently
    from posix import *  # noqa: F403

sys.modules["os.path"] = path

name = "nt" if sys.platform == "win32" else "posix"
linesep, error = "\n", OSError
sep, altsep, extsep, pathsep = path.sep, path.altsep, path.extsep, path.pathsep
curdir, pardir, devnull = path.curdir, path.pardir, path.devnull
defpath = path.defpath
SEEK_SET, SEEK_CUR, SEEK_END = range(3)
# The functions that take these options, of which there are none.
supports_fd = supports_dir_fd = supports_follow_symlinks = frozenset[object]()
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4


class _HasPath(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return issubclass(type(instance), cls)

    def __subclasscheck__(cls, subclass: type) -> bool:
        return hasattr(subclass, "__fspath__") if cls is PathLike else cls in subclass.__mro__


class PathLike(metaclass=_HasPath):
    """Any object with a __fspath__ method."""

    __slots__ = ()
    __class_getitem__: Any = classmethod(type(list[int]))


class _Environ(dict[str, str]):
    """The runtime's own copy of the environment: a change does not reach the host process."""

    def __setitem__(self, key: str, value: str) -> None:
        for text in (key, value):
            if not isinstance(text, str):
                raise TypeError(f"str expected, not {type(text).__name__}")
        super().__setitem__(key, value)

    def __repr__(self) -> str:
        return f"environ({super().__repr__()})"


# Windows ignores the case of names, and programs ask in capitals.
environ = _Environ({key.upper() if name == "nt" else key: text for key, text in vars(posix)["environ"].items()})


def getenv(key: str, default: str | None = None) -> str | None:
    return environ.get(key, default)


def putenv(key: str, value: str, /) -> None:
    environ[key] = value


def unsetenv(key: str, /) -> None:
    environ.pop(key, None)


def access(name: Any, mode: int) -> bool:
    """Tell by a file's permission bits whether this user may use it in some ways."""
    try:
        status = posix.stat(name)
    except OSError:
        return False
    granted = status.st_mode >> 6 if status.st_uid == posix.getuid() else status.st_mode
    return (granted if posix.getuid() else granted | R_OK | W_OK) & mode == mode


def system(command: str) -> int:
    import subprocess

    status = subprocess.call(command, shell=True)
    return status << 8 if status > 0 else -status


def popen(cmd: str) -> Any:
    import subprocess

    return subprocess.Popen(cmd, shell=True, text=True, stdout=subprocess.PIPE).stdout


def fsencode(filename: Any) -> bytes:
    text: str | bytes = posix.fspath(filename)
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def fsdecode(filename: Any) -> str:
    text: str | bytes = posix.fspath(filename)
    return text if isinstance(text, str) else text.decode(errors="surrogateescape")


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    parent = path.dirname(posix.fspath(name).rstrip("/" + sep))
    if parent and not path.exists(parent):
        makedirs(parent, exist_ok=True)
    try:
        posix.mkdir(name, mode)
    except OSError:
        if not (exist_ok and path.isdir(name)):
            raise


def removedirs(name: Any) -> None:
    """Remove a folder, and then those above it while they are empty."""
    posix.rmdir(name)
    above = path.dirname(path.normpath(name))
    try:
        if path.basename(above):
            removedirs(above)
    except OSError:
        pass


def renames(old: Any, new: Any) -> None:
    makedirs(path.dirname(new) or curdir, exist_ok=True)
    posix.rename(old, new)
    try:
        removedirs(path.dirname(old))
    except OSError:
        pass


def get_exec_path(env: Any = None) -> list[str]:
    return (environ if env is None else env).get("PATH", defpath).split(pathsep)


def getlogin() -> str:
    from getpass import getuser

    return getuser()


def get_terminal_size(fd: int = 1, /) -> Any:
    """Know only the size that COLUMNS and LINES give."""
    from shutil import get_terminal_size

    if 0 in (size := get_terminal_size((0, 0))):
        raise OSError("the terminal's size is unknown")
    return size


def sched_getaffinity(pid: int, /) -> set[int]:
    """Number the processors that may be used from zero."""
    return set(range(posix.cpu_count() or 1))


def register_at_fork(**handlers: object) -> None:
    """Do nothing, since Magneto never forks."""


class DirEntry:
    """One name in a directory."""

    def __init__(self, directory: Any, name: str) -> None:
        self.name = name
        self.path = path.join(directory, name)

    def is_symlink(self) -> bool:
        return path.islink(self.path)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return path.isdir(self.path) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return path.isfile(self.path) and (follow_symlinks or not self.is_symlink())

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        return posix.stat(self.path, follow_symlinks=follow_symlinks)

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"


class scandir:
    """An iterator over a directory's entries."""

    def __init__(self, path: Any = ".") -> None:
        self._entries = iter([DirEntry(path, name) for name in posix.listdir(path)])

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> DirEntry:
        return next(self._entries)

    def close(self) -> None:
        self._entries = iter([])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def walk(
    top: Any, topdown: bool = True, onerror: Callable[[OSError], object] | None = None, followlinks: bool = False
) -> Iterator[tuple[str, list[str], list[str]]]:
    top = posix.fspath(top)
    directories: list[str] = []
    files: list[str] = []
    try:
        for entry in scandir(top):
            (directories if entry.is_dir() else files).append(entry.name)
    except OSError as failure:
        if onerror:
            onerror(failure)
        return
    if topdown:
        yield top, directories, files
    for child in [path.join(top, directory) for directory in directories]:
        if followlinks or not path.islink(child):
            yield from walk(child, topdown, onerror, followlinks)
    if not topdown:
        yield top, directories, files
