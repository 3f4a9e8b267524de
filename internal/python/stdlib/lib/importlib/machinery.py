"""The parts of the import system, under their usual names."""

from __future__ import annotations

from _unavailable import placeholders

from .util import ModuleSpec as ModuleSpec
from .util import SourceFileLoader as SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SOURCE_SUFFIXES = [".py"]
BYTECODE_SUFFIXES: list[str] = []
EXTENSION_SUFFIXES: list[str] = []
ExtensionFileLoader = placeholders(__name__, "Magneto cannot load C extensions")("ExtensionFileLoader")


class FileFinder:
    """Finds modules in one folder."""

    def __init__(self, path: str, *loader_details: Any) -> None:
        self.path = path

    def find_spec(self, fullname: str, target: Any = None) -> ModuleSpec | None:
        import os

        from .util import spec_from_file_location

        base = os.path.join(self.path, fullname.rpartition(".")[2])
        file = next(filter(os.path.isfile, (os.path.join(base, "__init__.py"), base + ".py")), None)
        return spec_from_file_location(fullname, file) if file else None
