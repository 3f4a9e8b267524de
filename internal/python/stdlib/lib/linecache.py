"""Lines of source files, for messages."""

from __future__ import annotations

from _importer import read

cache: dict[str, list[str]] = {}


def getlines(filename: str, module_globals: object = None) -> list[str]:
    if filename not in cache:
        try:
            source = read(filename).removeprefix(b"\xef\xbb\xbf")
        except (OSError, ValueError):
            return []
        cache[filename] = [line.decode("utf-8", "replace") + "\n" for line in source.splitlines()]
    return cache[filename]


def getline(filename: str, lineno: int, module_globals: object = None) -> str:
    lines = getlines(filename)
    return lines[lineno - 1] if 1 <= lineno <= len(lines) else ""


def clearcache() -> None:
    cache.clear()


def checkcache(filename: str | None = None) -> None:
    clearcache()
