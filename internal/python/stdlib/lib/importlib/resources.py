"""The files that lie beside a package's code."""

from __future__ import annotations

from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

as_file = nullcontext


def files(anchor: Any) -> Path:
    module: Any = import_module(anchor) if isinstance(anchor, str) else anchor
    return Path(module.__path__[0]) if hasattr(module, "__path__") else Path(module.__file__).parent


def path(anchor: Any, *names: str) -> Any:
    return as_file(files(anchor).joinpath(*names))


def read_binary(anchor: Any, *names: str) -> bytes:
    return files(anchor).joinpath(*names).read_bytes()


def read_text(anchor: Any, *names: str, encoding: str = "utf-8") -> str:
    return files(anchor).joinpath(*names).read_text(encoding)
