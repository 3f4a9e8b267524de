"""The functions of os.path, written once for the two ways of spelling a path."""

from __future__ import annotations

import posix
from posix import fspath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from os import PathLike
    from typing import Any

    Path = str | PathLike[str]

_KIND_MASK, _DIRECTORY, _REGULAR, _LINK = 0o170000, 0o040000, 0o100000, 0o120000
_MOST_LINKS = 40


def _kind(path: Path, follow: bool = True) -> int | None:
    try:
        return posix.stat(path, follow_symlinks=follow).st_mode & _KIND_MASK
    except (OSError, ValueError):
        return None


class Syntax:
    """A subclass says how paths start, and its module's functions are the methods of one instance."""

    extsep, curdir, pardir = ".", ".", ".."
    sep: str
    altsep: str | None
    _home_variable: str
    _variable_pattern: str

    def splitroot(self, path: Path) -> tuple[str, str, str]:
        raise NotImplementedError

    def isabs(self, path: Path) -> bool:
        raise NotImplementedError

    def join(self, first: Path, *others: Path) -> str:
        raise NotImplementedError

    def normcase(self, path: Path) -> str:
        return fspath(path)

    def _export(self, namespace: dict[str, Any]) -> None:
        namespace.update({name: getattr(self, name) for name in dir(self) if not name.startswith("_")})

    def _unify(self, path: Path) -> str:
        return fspath(path).replace(self.altsep, self.sep) if self.altsep else fspath(path)

    def _parse(self, path: Path) -> tuple[str, str, list[str]]:
        drive, root, rest = self.splitroot(self._unify(path))
        return drive, root, [name for name in rest.split(self.sep) if name not in ("", ".")]

    def splitdrive(self, path: Path) -> tuple[str, str]:
        drive, root, rest = self.splitroot(path)
        return drive, root + rest

    def split(self, path: Path) -> tuple[str, str]:
        drive, root, rest = self.splitroot(path)
        cut = self._unify(rest).rfind(self.sep) + 1
        head = rest[:cut].rstrip(self.sep + (self.altsep or ""))
        # A POSIX root keeps all of its slashes.
        return drive + root + (head if head or self.altsep else rest[:cut]), rest[cut:]

    def dirname(self, path: Path) -> str:
        return self.split(path)[0]

    def basename(self, path: Path) -> str:
        return self.split(path)[1]

    def splitext(self, path: Path) -> tuple[str, str]:
        text = fspath(path)
        name = self._unify(text).rpartition(self.sep)[2]
        dot = text.rindex(".") if "." in name.lstrip(".") else len(text)
        return text[:dot], text[dot:]

    def normpath(self, path: Path) -> str:
        drive, root, names = self._parse(path)
        kept: list[str] = []
        for name in names:
            if name == ".." and kept and kept[-1] != "..":
                kept.pop()
            elif name != ".." or not root:
                kept.append(name)
        return drive + root + self.sep.join(kept) or "."

    def abspath(self, path: Path) -> str:
        return self.normpath(path if self.isabs(path) else self.join(posix.getcwd(), path))

    def realpath(self, path: Path, *, strict: bool = False) -> str:
        if strict:
            posix.stat(path)

        drive, root, pending = self._parse(self.join(posix.getcwd(), path))
        resolved, links = drive + root[:1], 0
        while pending:
            candidate = self.normpath(self.join(resolved, pending.pop(0)))
            if links < _MOST_LINKS and self.islink(candidate):
                drive, root, names = self._parse(posix.readlink(candidate))
                pending[:0] = names
                candidate = self.join(resolved, drive + root[:1])
                links += 1
            resolved = candidate
        return self.normpath(resolved)

    def commonprefix(self, paths: Sequence[Any]) -> Any:
        if not paths:
            return ""
        least, greatest = min(paths), max(paths)
        return least[: next((i for i in range(len(least)) if least[i] != greatest[i]), len(least))]

    def _shared_names(self, paths: Iterable[Path]) -> int:
        parsed = [self._parse(self.normcase(path)) for path in paths]
        if len({drive for drive, _, _ in parsed}) > 1:
            raise ValueError("Paths don't have the same drive")
        return len(self.commonprefix([names for _, _, names in parsed]))

    def commonpath(self, paths: Iterable[Path]) -> str:
        listed = list(paths)
        if not listed:
            raise ValueError("commonpath() arg is an empty sequence")
        if len({bool(self.splitroot(path)[1]) for path in listed}) > 1:
            raise ValueError("Can't mix absolute and relative paths")
        drive, root, names = self._parse(listed[0])
        return drive + root[:1] + self.sep.join(names[: self._shared_names(listed)])

    def relpath(self, path: Path, start: Path | None = None) -> str:
        if not fspath(path):
            raise ValueError("no path specified")
        target, origin = self.abspath(path), self.abspath(start or ".")
        shared = self._shared_names([target, origin])
        upward = [".."] * (len(self._parse(origin)[2]) - shared)
        return self.sep.join(upward + self._parse(target)[2][shared:]) or "."

    def expanduser(self, path: Path) -> str:
        from os import environ

        if self._unify(path).partition(self.sep)[0] != "~" or self._home_variable not in environ:
            return fspath(path)
        return environ[self._home_variable].rstrip("/") + fspath(path)[1:] or self.sep

    def expandvars(self, path: Path) -> str:
        import re
        from os import environ

        return re.sub(self._variable_pattern, lambda m: environ.get(m[m.lastindex or 0], m[0]), fspath(path))

    def exists(self, path: Path) -> bool:
        return _kind(path) is not None

    def lexists(self, path: Path) -> bool:
        return _kind(path, follow=False) is not None

    def isfile(self, path: Path) -> bool:
        return _kind(path) == _REGULAR

    def isdir(self, path: Path) -> bool:
        return _kind(path) == _DIRECTORY

    def islink(self, path: Path) -> bool:
        return _kind(path, follow=False) == _LINK

    def getsize(self, path: Path) -> int:
        return posix.stat(path).st_size

    def getmtime(self, path: Path) -> float:
        return posix.stat(path).st_mtime

    def getatime(self, path: Path) -> float:
        return posix.stat(path).st_atime

    def getctime(self, path: Path) -> float:
        return posix.stat(path).st_ctime

    def samefile(self, first: Path, second: Path) -> bool:
        return self.normcase(self.realpath(first, strict=True)) == self.normcase(self.realpath(second, strict=True))
