"""Finding modules, and loading them from files."""

from __future__ import annotations

import os
import sys
from _imp import is_builtin
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class SourceFileLoader:
    def __init__(self, fullname: str, path: str) -> None:
        self.name, self.path = fullname, path

    def exec_module(self, module: Any) -> None:
        with open(self.path, "rb") as file:
            source = file.read()
        exec(compile(source, self.path, "exec"), vars(module))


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


def module_from_spec(spec: ModuleSpec) -> Any:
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
    if is_builtin(name):
        return ModuleSpec(name, None, origin="built-in")
    parent, _, last = name.rpartition(".")
    places = [os.path.join(folder, last) for folder in (import_module(parent).__path__ if parent else sys.path)]
    for place in places:
        for path in (f"{place}/__init__.py", f"{place}.py"):
            if os.path.isfile(path):
                return spec_from_file_location(name, path)
    if name in sys.modules or any(map(os.path.isdir, places)):
        return ModuleSpec(name, None, is_package=name not in sys.modules)
    return None
