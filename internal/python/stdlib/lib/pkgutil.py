"""Listing a package's modules, and reading its data."""

from __future__ import annotations

import os
import sys
from collections import namedtuple
from importlib import import_module, resources
from importlib.machinery import FileFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

ModuleInfo = namedtuple("ModuleInfo", "module_finder name ispkg")


def get_data(package: str, resource: str) -> bytes:
    return resources.files(package).joinpath(resource).read_bytes()


def iter_modules(path: Iterable[str] | None = None, prefix: str = "") -> Iterator[ModuleInfo]:
    seen = {"__init__"}
    for folder in filter(os.path.isdir, sys.path if path is None else path):
        for entry in sorted(os.listdir(folder)):
            name, is_package = entry.removesuffix(".py"), os.path.isfile(os.path.join(folder, entry, "__init__.py"))
            if (is_package or name != entry) and name not in seen and "." not in name:
                seen.add(name)
                yield ModuleInfo(FileFinder(folder), prefix + name, is_package)


def walk_packages(path: Iterable[str] | None = None, prefix: str = "") -> Iterator[ModuleInfo]:
    for info in iter_modules(path, prefix):
        yield info
        if info.ispkg:
            yield from walk_packages(import_module(info.name).__path__, info.name + ".")


def resolve_name(name: str) -> Any:
    """Return what "package.module.attribute" or "package.module:attribute" names."""
    first, *rest = name.replace(":", ".").split(".")
    found: Any = import_module(first)
    for part in rest:
        found = getattr(found, part) if hasattr(found, part) else import_module(f"{found.__name__}.{part}")
    return found
