"""Temporary files and folders."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

tempdir: str | None = None


def gettempdir() -> str:
    candidates = (tempdir, *map(os.environ.get, ("TMPDIR", "TEMP", "TMP")), "/tmp")
    return os.path.abspath(next((folder for folder in candidates if folder and os.path.isdir(folder)), "."))


def mktemp(suffix: str | None = None, prefix: str | None = None, dir: Any = None) -> str:
    """Return a name that is too random to be taken."""
    name = f"{'tmp' if prefix is None else prefix}{os.urandom(8).hex()}{suffix or ''}"
    return os.path.abspath(os.path.join(dir or gettempdir(), name))


def mkstemp(suffix: Any = None, prefix: Any = None, dir: Any = None, text: bool = False) -> tuple[int, str]:
    path = mktemp(suffix, prefix, dir)
    return os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), path


def mkdtemp(suffix: str | None = None, prefix: str | None = None, dir: Any = None) -> str:
    os.mkdir(path := mktemp(suffix, prefix, dir), 0o700)
    return path


class TemporaryDirectory:
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(
        self,
        suffix: str | None = None,
        prefix: str | None = None,
        dir: Any = None,
        ignore_cleanup_errors: bool = False,
        *,
        delete: bool = True,
    ) -> None:
        self.name = mkdtemp(suffix, prefix, dir)
        self._ignore_errors, self._delete = ignore_cleanup_errors, delete

    def __enter__(self) -> str:
        return self.name

    def __exit__(self, *details: Any) -> None:
        if self._delete:
            self.cleanup()

    def cleanup(self) -> None:
        from shutil import rmtree

        if os.path.lexists(self.name):
            rmtree(self.name, self._ignore_errors)


class NamedTemporaryFile:
    """An open file that is removed when it is closed."""

    def __init__(
        self,
        mode: str = "w+b",
        buffering: int = -1,
        encoding: str | None = None,
        newline: str | None = None,
        suffix: str | None = None,
        prefix: str | None = None,
        dir: Any = None,
        delete: bool = True,
        *,
        errors: str | None = None,
        delete_on_close: bool = True,
    ) -> None:
        self.name = mktemp(suffix, prefix, dir)
        open(self.name, "xb").close()
        os.chmod(self.name, 0o600)
        self.file = open(self.name, mode, buffering, encoding, errors, newline)
        self._delete, self._delete_on_close = delete, delete_on_close

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)

    def __iter__(self) -> Any:
        return iter(self.file)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: Any) -> None:
        self._delete_on_close = True
        self.close()

    def close(self) -> None:
        self.file.close()
        if self._delete and self._delete_on_close and os.path.lexists(self.name):
            os.unlink(self.name)


def TemporaryFile(*args: Any, **options: Any) -> Any:
    named = NamedTemporaryFile(*args, **options)
    if os.name == "nt":  # which does not remove an open file
        return named
    os.unlink(named.name)
    return named.file
