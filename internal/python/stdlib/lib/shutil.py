"""Copying, moving and removing of files and folders."""

from __future__ import annotations

import os
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_TerminalSize = namedtuple("_TerminalSize", "columns lines")


class Error(OSError):
    pass


class ReadError(OSError):
    pass


class SameFileError(Error):
    pass


def copyfileobj(fsrc: Any, fdst: Any, length: int = 1 << 20) -> None:
    while chunk := fsrc.read(length):
        fdst.write(chunk)


def copyfile(src: Any, dst: Any) -> Any:
    if os.path.exists(dst) and os.path.samefile(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    with open(src, "rb") as source, open(dst, "wb") as target:
        copyfileobj(source, target)
    return dst


def copymode(src: Any, dst: Any) -> None:
    os.chmod(dst, os.stat(src).st_mode & 0o7777)


def copystat(src: Any, dst: Any) -> None:
    modified = os.path.getmtime(src)
    os.utime(dst, (modified, modified))
    copymode(src, dst)


def _destination(src: Any, dst: Any) -> Any:
    return os.path.join(dst, os.path.basename(os.fspath(src).rstrip("/" + os.sep))) if os.path.isdir(dst) else dst


def copy(src: Any, dst: Any) -> Any:
    dst = copyfile(src, _destination(src, dst))
    copymode(src, dst)
    return dst


def copy2(src: Any, dst: Any) -> Any:
    dst = copy(src, dst)
    copystat(src, dst)
    return dst


def ignore_patterns(*patterns: str) -> Callable[[Any, list[str]], set[str]]:
    import fnmatch

    return lambda folder, names: {name for pattern in patterns for name in fnmatch.filter(names, pattern)}


def copytree(
    src: Any,
    dst: Any,
    symlinks: bool = False,
    ignore: Any = None,
    copy_function: Callable[[Any, Any], Any] = copy2,
    *,
    dirs_exist_ok: bool = False,
) -> Any:
    names = os.listdir(src)
    ignored = ignore(os.fspath(src), names) if ignore else ()
    os.makedirs(dst, exist_ok=dirs_exist_ok)
    for name in names:
        source, target = os.path.join(src, name), os.path.join(dst, name)
        if name in ignored:
            continue
        if symlinks and os.path.islink(source):
            os.symlink(os.readlink(source), target)
        elif os.path.isdir(source):
            copytree(source, target, symlinks, ignore, copy_function, dirs_exist_ok=dirs_exist_ok)
        else:
            copy_function(source, target)
    return dst


def rmtree(path: Any, ignore_errors: bool = False) -> None:
    """Remove a folder and all in it. Links are removed, never followed."""

    def attempt(operation: Callable[[Any], Any], target: Any) -> Any:
        try:
            return operation(target)
        except OSError:
            if not ignore_errors:
                raise

    for name in attempt(_list_real_folder, path) or ():
        child = os.path.join(path, name)
        if os.path.isdir(child) and not os.path.islink(child):
            rmtree(child, ignore_errors)
        else:
            attempt(os.unlink, child)
    attempt(os.rmdir, path)


def _list_real_folder(path: Any) -> list[str]:
    if os.path.islink(os.fspath(path).rstrip("/" + os.sep)):
        raise OSError("Cannot call rmtree on a symbolic link")
    return os.listdir(path)


def move(src: Any, dst: Any) -> Any:
    from errno import EXDEV

    target = _destination(src, dst)
    if target is not dst and os.path.exists(target):
        raise Error(f"Destination path '{target}' already exists")
    try:
        os.rename(src, target)
    except OSError as error:
        if error.errno != EXDEV:
            raise
        if os.path.isdir(src) and not os.path.islink(src):
            copytree(src, target, symlinks=True)
            rmtree(src)
        else:
            copy2(src, target)
            os.unlink(src)
    return target


_ARCHIVES = {"zip": ".zip", "tar": ".tar", "gztar": ".tar.gz", "bztar": ".tar.bz2"}


def make_archive(base_name: Any, format: str, root_dir: Any = None, base_dir: Any = None) -> str:
    import tarfile
    import zipfile

    if format not in ("zip", "tar", "gztar"):
        raise ValueError(f"unknown archive format {format!r}")
    name, root, inner = os.fspath(base_name) + _ARCHIVES[format], root_dir or os.curdir, base_dir or os.curdir
    os.makedirs(os.path.dirname(name) or os.curdir, exist_ok=True)
    if format == "zip":
        members = [os.path.join(at, n) for at, dirs, files in os.walk(os.path.join(root, inner)) for n in dirs + files]
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as zipped:
            for member in sorted(members):
                zipped.write(member, os.path.relpath(member, root))
    else:
        with tarfile.open(name, "w:gz" if format == "gztar" else "w") as tarred:
            tarred.add(os.path.join(root, inner), inner)
    return name if root_dir is None else os.path.abspath(name)


def unpack_archive(filename: Any, extract_dir: Any = None, format: str | None = None, *, filter: Any = None) -> None:
    import tarfile
    import zipfile

    name = os.fspath(filename) + _ARCHIVES.get(format or "", "")
    if not name.endswith((*_ARCHIVES.values(), ".tgz", ".tbz2")):
        raise ReadError(f"Unknown archive format {os.fspath(filename)!r}")
    with zipfile.ZipFile(filename) if name.endswith(".zip") else tarfile.open(filename) as archive:
        archive.extractall(extract_dir or os.curdir)


def which(cmd: str, path: str | None = None) -> str | None:
    folders = [""] if os.path.dirname(cmd) else (path or os.environ.get("PATH", os.defpath)).split(os.pathsep)
    names = [cmd]
    if os.name == "nt":  # where the suffix makes a file a program
        suffixes = os.environ.get("PATHEXT", ".com;.exe;.bat;.cmd").lower().split(";")
        names = [cmd] if os.path.splitext(cmd)[1].lower() in suffixes else [cmd + suffix for suffix in suffixes]

    for candidate in (os.path.join(folder, name) for folder in folders for name in names):
        if os.path.isfile(candidate) and (os.name == "nt" or os.stat(candidate).st_mode & 0o111):
            return candidate
    return None


def get_terminal_size(fallback: tuple[int, int] = (80, 24)) -> Any:
    """Return the size that COLUMNS and LINES give, or else the fallback."""
    given = [os.environ.get(name, "") for name in ("COLUMNS", "LINES")]
    return _TerminalSize(*(text.isdigit() and int(text) or usual for text, usual in zip(given, fallback)))
