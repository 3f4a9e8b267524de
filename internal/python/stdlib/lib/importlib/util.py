"""Finding modules, and loading them from files."""

from __future__ import annotations

import os
import sys
from importlib import import_module

from _importer import find, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class SourceFileLoader:
    def __init__(self, fullname: str, path: str) -> None:
        self.name, self.path = fullname, path

    def exec_module(self, module: Any) -> None:
        exec(compile(read(self.path), self.path, "exec"), vars(module))


class ModuleSpec:
    def __init__(self, name: str, loader: Any, *, origin: str | None = None, is_package: bool = False) -> None:
        self.name, self.loader, self.origin = name, loader, origin
        self.submodule_search_locations: list[str] | None = [] if is_package else None
        self.parent = name if is_package else name.rpartition(".")[0]

    def __repr__(self) -> str:
        return f"ModuleSpec(name={self.name!r}, origin={self.origin!r})"


def spec_from_file_location(name: str, location: Any, *, loader: Any = None) -> ModuleSpec:
    path = os.path.abspath(location)
    is_package = os.path.basename(path) == "__init__.py"
    spec = ModuleSpec(name, loader or SourceFileLoader(name, path), origin=path, is_package=is_package)
    if is_package:
        spec.submodule_search_locations = [os.path.dirname(path)]
    return spec


def spec_from_loader(name: str, loader: Any, *, origin: str | None = None, is_package: Any = None) -> ModuleSpec:
    if is_package is None and hasattr(loader, "is_package"):
        is_package = loader.is_package(name)
    return ModuleSpec(name, loader, origin=origin, is_package=bool(is_package))


def module_from_spec(spec: ModuleSpec) -> Any:
    made = spec.loader.create_module(spec) if hasattr(spec.loader, "create_module") else None
    if made is not None:
        return made
    module = type(sys)(spec.name)
    vars(module).update(__spec__=spec, __loader__=spec.loader, __package__=spec.parent, __file__=spec.origin)
    if spec.submodule_search_locations is not None:
        module.__path__ = spec.submodule_search_locations
    return module


def find_spec(name: str, package: str | None = None) -> ModuleSpec | None:
    """Tell where a module would come from, without running it."""
    if name.startswith("."):
        above = import_module(name[: len(name) - len(name.lstrip("."))], package)
        name = f"{above.__name__}.{name.lstrip('.')}"
    if parent := name.rpartition(".")[0]:
        import_module(parent)
    try:
        file, folders = find(name)
    except ImportError:
        return ModuleSpec(name, None) if name in sys.modules else None
    spec = ModuleSpec(name, file and SourceFileLoader(name, file), origin=file, is_package=folders is not None)
    spec.submodule_search_locations = folders
    return spec
