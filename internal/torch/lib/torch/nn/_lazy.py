"""Loads a package's members on first use, which keeps start-up short."""

from __future__ import annotations

import sys

from torch import _C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Mapping
    from typing import Any


def on_demand(package: str, homes: Mapping[str, str], submodules: Collection[str] = ()) -> Callable[[str], Any]:
    """Makes a package's `__getattr__`. `homes` names the submodule that defines each member."""

    def load(name: str) -> Any:
        if name not in homes and name not in submodules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        path = f"{package}.{homes.get(name, name)}"
        __import__(path)
        value = getattr(sys.modules[path], name) if name in homes else sys.modules[path]
        setattr(sys.modules[package], name, value)
        return value

    # Loading is no effect of a compiled call that happens to come first.
    return lambda name: _C._call_unrecorded(load, name)
