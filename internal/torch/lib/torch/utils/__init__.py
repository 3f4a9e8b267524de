"""Tools around tensors. Each submodule is imported when it is first named."""

import sys
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    module = f"{__name__}.{name}"
    try:
        __import__(module)
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'") from None
    return sys.modules[module]
