"""Finding files by shell patterns."""

from __future__ import annotations

import fnmatch
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def has_magic(pattern: str) -> bool:
    return any(c in pattern for c in "*?[")


def escape(pathname: Any) -> str:
    return "".join(f"[{c}]" if has_magic(c) else c for c in os.fspath(pathname))


class _Search:
    def __init__(self, root: Any, recursive: bool, include_hidden: bool) -> None:
        self.root, self.recursive, self.include_hidden = root or ".", recursive, include_hidden

    def located(self, path: str) -> str:
        return os.path.join(self.root, path)

    def children(self, folder: str, pattern: str) -> list[str]:
        try:
            names = fnmatch.filter(os.listdir(self.located(folder)), pattern)
        except OSError:
            return []
        hidden = self.include_hidden or pattern.startswith(".")
        return [os.path.join(folder, name) for name in names if hidden or not name.startswith(".")]

    def descendants(self, folder: str) -> Iterator[str]:
        for child in self.children(folder, "*"):
            yield child
            if not os.path.islink(self.located(child)):
                yield from self.descendants(child)

    def matches(self, path: str, parts: list[str]) -> Iterator[str]:
        """Yield what the remaining parts of a pattern find under path."""
        if not parts:
            if path and os.path.lexists(self.located(path)):
                yield path
            return
        if parts[0] == "**" and self.recursive:
            found = [os.path.join(path, ""), *self.descendants(path)]
        else:
            found = self.children(path, parts[0]) if has_magic(parts[0]) else [os.path.join(path, parts[0])]
        for child in found:
            if len(parts) == 1 or os.path.isdir(self.located(child)):
                yield from self.matches(child, parts[1:])


def iglob(
    pathname: Any, *, root_dir: Any = None, recursive: bool = False, include_hidden: bool = False
) -> Iterator[str]:
    drive, root, rest = os.path.splitroot(os.fspath(pathname))
    return _Search(root_dir, recursive, include_hidden).matches(drive + root, rest.replace(os.sep, "/").split("/"))


def glob(pathname: Any, **options: Any) -> list[str]:
    return list(iglob(pathname, **options))
