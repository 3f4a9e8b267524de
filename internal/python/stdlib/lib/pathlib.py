"""Paths as objects."""

from __future__ import annotations

import ntpath
import os
import posixpath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self


def _matches(names: tuple[str, ...], patterns: tuple[str, ...]) -> bool:
    from fnmatch import fnmatchcase

    if patterns[:1] == ("**",):
        return any(_matches(names[i:], patterns[1:]) for i in range(len(patterns) == 1, len(names) + 1))
    if not names or not patterns:
        return names == patterns
    return fnmatchcase(names[0], patterns[0]) and _matches(names[1:], patterns[1:])


class PurePath:
    """A path, with the operations that do not touch files."""

    parser: Any = os.path

    def __init__(self, *segments: Any) -> None:
        for segment in segments:
            if not isinstance(segment, str) and not hasattr(segment, "__fspath__"):
                raise TypeError(
                    "argument should be a str or an os.PathLike object where __fspath__ returns a str, "
                    f"not {type(segment).__name__!r}"
                )
        sep = self.parser.sep
        texts = [part.as_posix() if isinstance(part, PurePath) else part for part in segments]
        self.drive, self.root, rest = self.parser.splitroot(self.parser.join("", *texts).replace("/", sep))
        if self.drive.startswith(sep) and self.drive.count(sep) == 3 and self.drive[2] not in "?.":
            self.root = sep  # a share is always a root
        self.anchor = self.drive + self.root
        self._names = tuple([name for name in rest.split(sep) if name and name != "."])

    def with_segments(self, *segments: Any) -> Self:
        return type(self)(*segments)

    def __str__(self) -> str:
        return self.anchor + self.parser.sep.join(self._names) or "."

    __fspath__ = __str__

    def as_posix(self) -> str:
        return str(self).replace(self.parser.sep, "/")

    @property
    def _folded(self) -> tuple[str, ...]:
        return tuple([self.parser.normcase(part) for part in self.parts])

    def __bytes__(self) -> bytes:
        return os.fsencode(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_posix()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self),)

    def __hash__(self) -> int:
        return hash(self._folded)

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, PurePath):
            return NotImplemented
        return self.parser is other.parser and self._folded == other._folded

    def __lt__(self, other: Any) -> Any:
        if not isinstance(other, PurePath):
            return NotImplemented
        ours, theirs = (self.parser.normcase(path).split(self.parser.sep) for path in (self, other))
        return ours < theirs

    def __le__(self, other: Any) -> Any:
        return self == other or self.__lt__(other)

    def joinpath(self, *segments: Any) -> Self:
        return self.with_segments(self, *segments)

    def __truediv__(self, other: Any) -> Any:
        return self.joinpath(other) if isinstance(other, (str, os.PathLike)) else NotImplemented

    def __rtruediv__(self, other: Any) -> Any:
        return self.with_segments(other, self) if isinstance(other, (str, os.PathLike)) else NotImplemented

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.anchor, *self._names) if self.anchor else self._names

    @property
    def parent(self) -> Self:
        return self.with_segments(self.anchor, *self._names[:-1])

    @property
    def parents(self) -> tuple[Self, ...]:
        return tuple(self.with_segments(self.anchor, *self._names[:i]) for i in reversed(range(len(self._names))))

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @property
    def suffix(self) -> str:
        dot = self.name.rfind(".")
        return self.name[dot:] if 0 < dot < len(self.name) - 1 else ""

    @property
    def suffixes(self) -> list[str]:
        return [f".{part}" for part in self.name.lstrip(".").split(".")[1:]] if self.suffix else []

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    def with_name(self, name: str) -> Self:
        if not name or name == "." or "/" in name or self.parser.sep in name:
            raise ValueError(f"Invalid name {name!r}")
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        return self.parent.joinpath(name)

    def with_stem(self, stem: str) -> Self:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Self:
        if suffix and (suffix[0] != "." or suffix == "."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return self.parser.isabs(self)

    def is_relative_to(self, other: Any) -> bool:
        return self.with_segments(other) in (self, *self.parents)

    def relative_to(self, other: Any, *, walk_up: bool = False) -> Self:
        base = self.with_segments(other)
        for steps, ancestor in enumerate((base, *base.parents) if walk_up else (base,)):
            if self.is_relative_to(ancestor):
                return self.with_segments(*[".."] * steps, *self._names[len(ancestor._names) :])
        raise ValueError(f"{str(self)!r} is not in the subpath of {str(base)!r}")

    def match(self, pattern: Any) -> bool:
        wanted = self.with_segments(str(pattern).replace("**", "*"))
        if not wanted.parts:
            raise ValueError("empty pattern")
        return _matches(self._folded if wanted.anchor else self._folded[-len(wanted.parts) :], wanted._folded)

    def full_match(self, pattern: Any) -> bool:
        return _matches(self._folded, self.with_segments(pattern)._folded)

    def as_uri(self) -> str:
        if not self.is_absolute():
            raise ValueError("relative path can't be expressed as a file URI")
        from urllib.parse import quote

        text = self.as_posix()
        if self.drive[1:] == ":":
            return f"file:///{self.drive}{quote(os.fsencode(text[len(self.drive) :]))}"
        return ("file:" if self.drive else "file://") + quote(os.fsencode(text))

    def __new__(cls, *segments: Any, **options: Any) -> Any:
        return object.__new__(_NATIVE.get(cls, cls))


class PurePosixPath(PurePath):
    parser = posixpath


class PureWindowsPath(PurePath):
    parser = ntpath


class Path(PurePath):
    """A path that can also read and change files."""

    @classmethod
    def cwd(cls) -> Self:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Self:
        return cls("~").expanduser()

    def absolute(self) -> Self:
        return self.with_segments(os.getcwd(), self)

    def resolve(self, strict: bool = False) -> Self:
        return self.with_segments(os.path.realpath(self, strict=strict))

    def expanduser(self) -> Self:
        return self.with_segments(os.path.expanduser(self))

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        return os.stat(self) if follow_symlinks else os.lstat(self)

    def lstat(self) -> Any:
        return os.lstat(self)

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.exists(self) if follow_symlinks else os.path.lexists(self)

    def is_file(self) -> bool:
        return os.path.isfile(self)

    def is_dir(self) -> bool:
        return os.path.isdir(self)

    def is_symlink(self) -> bool:
        return os.path.islink(self)

    def samefile(self, other: Any) -> bool:
        return os.path.samefile(self, other)

    def open(self, mode: str = "r", *args: Any, **options: Any) -> Any:
        return open(str(self), mode, *args, **options)

    def read_bytes(self) -> Any:
        with self.open("rb") as file:
            return file.read()

    def read_text(self, encoding: str | None = None, errors: str | None = None, newline: str | None = None) -> Any:
        with self.open("r", -1, encoding, errors, newline) as file:
            return file.read()

    def write_bytes(self, data: Any) -> Any:
        if isinstance(data, str):
            raise TypeError("a bytes-like object is required, not 'str'")
        with self.open("wb") as file:
            return file.write(data)

    def write_text(self, data: str, encoding: Any = None, errors: Any = None, newline: Any = None) -> Any:
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with self.open("w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def iterdir(self) -> Iterator[Self]:
        return map(self.joinpath, os.listdir(self))

    def glob(self, pattern: Any) -> Iterator[Self]:
        from glob import iglob

        if PurePath(pattern).anchor:
            raise NotImplementedError("Non-relative patterns are unsupported")
        return map(self.joinpath, iglob(pattern, root_dir=self, recursive=True, include_hidden=True))

    def rglob(self, pattern: Any) -> Iterator[Self]:
        return self.glob(os.path.join("**", pattern))

    def walk(self, top_down: bool = True, on_error: Any = None, follow_symlinks: bool = False) -> Iterator[Any]:
        for folder, folders, files in os.walk(self, top_down, on_error, follow_symlinks):
            yield self.with_segments(folder), folders, files

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        if parents:
            os.makedirs(self, mode, exist_ok)
        elif not (exist_ok and self.is_dir()):
            os.mkdir(self, mode)

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        self.open("ab" if exist_ok else "xb").close()
        os.utime(self)

    def chmod(self, mode: int) -> None:
        os.chmod(self, mode)

    def unlink(self, missing_ok: bool = False) -> None:
        if not missing_ok or os.path.lexists(self):
            os.unlink(self)

    def rmdir(self) -> None:
        os.rmdir(self)

    def rename(self, target: Any) -> Self:
        os.rename(self, target)
        return self.with_segments(target)

    replace = rename

    def symlink_to(self, target: Any, target_is_directory: bool = False) -> None:
        os.symlink(target, self)

    def readlink(self) -> Self:
        return self.with_segments(os.readlink(self))


class PosixPath(Path, PurePosixPath):
    pass


class WindowsPath(Path, PureWindowsPath):
    pass


_NATIVE: dict[type, type] = {PurePath: PurePosixPath, Path: PosixPath}
if os.name == "nt":
    _NATIVE = {PurePath: PureWindowsPath, Path: WindowsPath}
