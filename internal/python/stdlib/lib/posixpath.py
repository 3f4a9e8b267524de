"""Paths whose parts are separated by slashes. This is os.path."""

from __future__ import annotations

import posix
from posix import fspath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from os import PathLike
    from typing import Any

    Path = str | PathLike[str]

sep, extsep, pathsep, altsep = "/", ".", ":", None
curdir, pardir, devnull = ".", "..", "/dev/null"

_KIND_MASK, _DIRECTORY, _REGULAR, _LINK = 0o170000, 0o040000, 0o100000, 0o120000
_MOST_LINKS = 40


def _parts(path: Path) -> list[str]:
    return [part for part in fspath(path).split("/") if part not in ("", ".")]


def normcase(path: Path) -> str:
    return fspath(path)


def isabs(path: Path) -> bool:
    return fspath(path).startswith("/")


def join(first: Path, *others: Path) -> str:
    joined = fspath(first)
    for other in others:
        if isabs(other):
            joined = ""
        elif joined and not joined.endswith("/"):
            joined += "/"
        joined += fspath(other)
    return joined


def split(path: Path) -> tuple[str, str]:
    head, slash, name = fspath(path).rpartition("/")
    return head.rstrip("/") or head + slash, name


def dirname(path: Path) -> str:
    return split(path)[0]


def basename(path: Path) -> str:
    return split(path)[1]


def splitext(path: Path) -> tuple[str, str]:
    text = fspath(path)
    dot = text.rindex(".") if "." in basename(text).lstrip(".") else len(text)
    return text[:dot], text[dot:]


def splitdrive(path: Path) -> tuple[str, str]:
    return "", fspath(path)


def splitroot(path: Path) -> tuple[str, str, str]:
    text = fspath(path)
    slashes = len(text) - len(text.lstrip("/"))
    root = 2 if slashes == 2 else min(slashes, 1)
    return "", text[:root], text[root:]


def normpath(path: Path) -> str:
    root = splitroot(path)[1]
    kept: list[str] = []
    for part in _parts(path):
        if part == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif part != ".." or not root:
            kept.append(part)
    return root + "/".join(kept) or "."


def abspath(path: Path) -> str:
    return normpath(path if isabs(path) else join(posix.getcwd(), path))


def realpath(path: Path, *, strict: bool = False) -> str:
    if strict:
        posix.stat(path)
    resolved = "/" if isabs(path) else posix.getcwd()
    pending, links = _parts(path), 0
    while pending:
        candidate = normpath(join(resolved, pending.pop(0)))
        if links < _MOST_LINKS and islink(candidate):
            target = posix.readlink(candidate)
            pending[:0] = _parts(target)
            candidate = "/" if isabs(target) else resolved
            links += 1
        resolved = candidate
    return resolved


def commonprefix(paths: Sequence[Any]) -> Any:
    if not paths:
        return ""
    least, greatest = min(paths), max(paths)
    return least[: next((i for i in range(len(least)) if least[i] != greatest[i]), len(least))]


def commonpath(paths: Iterable[Path]) -> str:
    listed = list(paths)
    if not listed:
        raise ValueError("commonpath() arg is an empty sequence")
    if len({isabs(path) for path in listed}) > 1:
        raise ValueError("Can't mix absolute and relative paths")
    return "/" * isabs(listed[0]) + "/".join(commonprefix([_parts(path) for path in listed]))


def relpath(path: Path, start: Path | None = None) -> str:
    if not fspath(path):
        raise ValueError("no path specified")
    target, origin = _parts(abspath(path)), _parts(abspath(start or "."))
    shared = len(commonprefix([target, origin]))
    return "/".join([".."] * (len(origin) - shared) + target[shared:]) or "."


def expanduser(path: Path) -> str:
    from os import environ

    first, slash, rest = fspath(path).partition("/")
    if first != "~" or "HOME" not in environ:
        return fspath(path)
    return environ["HOME"].rstrip("/") + slash + rest or "/"


def expandvars(path: Path) -> str:
    import re
    from os import environ

    return re.sub(r"\$(?:(\w+)|\{([^}]*)\})", lambda m: environ.get(m[1] or m[2], m[0]), fspath(path))


def _kind(path: Path, follow: bool = True) -> int | None:
    try:
        return posix.stat(path, follow_symlinks=follow).st_mode & _KIND_MASK
    except (OSError, ValueError):
        return None


def exists(path: Path) -> bool:
    return _kind(path) is not None


def lexists(path: Path) -> bool:
    return _kind(path, follow=False) is not None


def isfile(path: Path) -> bool:
    return _kind(path) == _REGULAR


def isdir(path: Path) -> bool:
    return _kind(path) == _DIRECTORY


def islink(path: Path) -> bool:
    return _kind(path, follow=False) == _LINK


def getsize(path: Path) -> int:
    return posix.stat(path).st_size


def getmtime(path: Path) -> float:
    return posix.stat(path).st_mtime


def samefile(first: Path, second: Path) -> bool:
    return realpath(first, strict=True) == realpath(second, strict=True)
