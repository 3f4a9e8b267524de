"""Paths whose parts are separated by slashes. This is os.path, except on Windows."""

from __future__ import annotations

from posix import fspath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .genericpath import Path, Syntax
else:
    from genericpath import Syntax


class _Posix(Syntax):
    sep, altsep, pathsep, devnull, defpath = "/", None, ":", "/dev/null", "/bin:/usr/bin"
    _home_variable, _variable_pattern = "HOME", r"\$(\w+)|\$\{([^}]*)\}"

    def splitroot(self, path: Path) -> tuple[str, str, str]:
        text = fspath(path)
        slashes = len(text) - len(text.lstrip("/"))
        root = 2 if slashes == 2 else min(slashes, 1)
        return "", text[:root], text[root:]

    def isabs(self, path: Path) -> bool:
        return fspath(path).startswith("/")

    def join(self, first: Path, *others: Path) -> str:
        joined = fspath(first)
        for other in others:
            if self.isabs(other):
                joined = ""
            elif joined and not joined.endswith("/"):
                joined += "/"
            joined += fspath(other)
        return joined


_Posix()._export(globals())
