"""What installed packages say about themselves."""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class PackageNotFoundError(ModuleNotFoundError):
    def __str__(self) -> str:
        return f"No package metadata was found for {self.args[0]}"


class Distribution:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read_text(self, filename: str) -> str | None:
        file = self._folder / filename
        return file.read_text("utf-8") if file.is_file() else None

    def _headers(self) -> list[tuple[str, str]]:
        text = self.read_text("METADATA") or self.read_text("PKG-INFO") or ""
        return re.findall(r"(?m)^([\w-]+): *(.*)$", text.partition("\n\n")[0])

    metadata = property(lambda self: dict(reversed(self._headers())))
    name = property(lambda self: self.metadata["Name"])
    version = property(lambda self: self.metadata["Version"])
    requires = property(lambda self: [value for key, value in self._headers() if key == "Requires-Dist"] or None)


class EntryPoint:
    def __init__(self, name: str, value: str, group: str) -> None:
        self.name, self.value, self.group = name, value, group

    def load(self) -> Any:
        from pkgutil import resolve_name

        return resolve_name(self.value.partition("[")[0].strip())


class EntryPoints(tuple[EntryPoint, ...]):
    names = property(lambda self: {entry.name for entry in self})
    groups = property(lambda self: {entry.group for entry in self})

    def select(self, **wanted: str) -> EntryPoints:
        return EntryPoints(entry for entry in self if wanted.items() <= vars(entry).items())

    def __getitem__(self, name: Any) -> Any:
        for entry in self.select(name=name):
            return entry
        raise KeyError(name)


def entry_points(**wanted: str) -> EntryPoints:
    """Return those of all packages whose name, value or group is as wanted."""
    found = [
        EntryPoint(name, value, group)
        for package in distributions()
        for group, lines in re.findall(r"(?ms)^\[(.*?)\]$(.*?)(?=^\[|\Z)", package.read_text("entry_points.txt") or "")
        for name, value in re.findall(r"(?m)^([^#=\s][^=\n]*?) *= *(.*)$", lines)
    ]
    return EntryPoints(found).select(**wanted)


def distributions() -> Iterator[Distribution]:
    for folder in sys.path:
        for name in sorted(os.listdir(folder or ".")) if os.path.isdir(folder or ".") else ():
            if name.endswith((".dist-info", ".egg-info")):
                yield Distribution(Path(folder, name))


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def distribution(distribution_name: str) -> Distribution:
    for found in distributions():
        if _canonical(found._folder.stem.partition("-")[0]) == _canonical(distribution_name):
            return found
    raise PackageNotFoundError(distribution_name, name=distribution_name)


def version(distribution_name: str) -> str:
    """Return a package's version. That of a built-in one, such as torch, wins as its code does."""
    from importlib import import_module

    from _importer import find

    try:
        if (find(distribution_name)[0] or "").startswith("<embedded>"):
            return import_module(distribution_name).__version__
    except (ImportError, AttributeError):
        pass
    return distribution(distribution_name).version


def metadata(distribution_name: str) -> Any:
    return distribution(distribution_name).metadata


def requires(distribution_name: str) -> Any:
    return distribution(distribution_name).requires
