"""Importing modules by name."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def import_module(name: str, package: str | None = None) -> Any:
    level = len(name) - len(name.lstrip("."))
    if level and not package:
        raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
    return __import__(name[level:], {"__package__": package}, None, ["__name__"], level)


def reload(module: Any) -> Any:
    """Run a module's file again, in the same namespace."""
    from .util import SourceFileLoader

    if module.__name__ not in sys.modules:
        raise ImportError(f"module {module.__name__} not in sys.modules", name=module.__name__)
    SourceFileLoader(module.__name__, module.__file__).exec_module(module)
    return module


def invalidate_caches() -> None:
    """Do nothing, since imports keep no listing of folders."""
