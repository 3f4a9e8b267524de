"""Lines of source files, for messages."""

from __future__ import annotations

cache: dict[str, list[str]] = {}


def getlines(filename: str, module_globals: object = None) -> list[str]:
    if filename not in cache:
        try:
            with open(filename, encoding="utf-8-sig", errors="replace") as file:
                cache[filename] = [line if line.endswith("\n") else line + "\n" for line in file]
        except (OSError, ValueError):
            return []
    return cache[filename]


def getline(filename: str, lineno: int, module_globals: object = None) -> str:
    lines = getlines(filename)
    return lines[lineno - 1] if 1 <= lineno <= len(lines) else ""


def clearcache() -> None:
    cache.clear()


def checkcache(filename: str | None = None) -> None:
    clearcache()
