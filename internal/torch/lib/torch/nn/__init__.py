"""Neural network layers. A layer's file is read when it is first named, which keeps start-up short."""

from __future__ import annotations

from torch.nn import modules
from torch.nn.modules.module import Module
from torch.nn.parameter import Buffer, Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from torch.nn.modules import *  # noqa: F403

__all__ = ["Buffer", "Module", "Parameter"]
__all__ += modules.__all__


def __getattr__(name: str) -> Any:
    if name in ("attention", "functional", "init", "utils"):
        __import__(f"{__name__}.{name}")
    elif name in modules.HOMES:
        globals()[name] = getattr(modules, name)
    else:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
