"""The flags of the native module. They are made on first use, which spares most programs the enum module."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FLAG_NAMES = "RegexFlag NOFLAG A ASCII I IGNORECASE U UNICODE M MULTILINE S DOTALL X VERBOSE".split()


def __getattr__(name: str) -> Any:
    if name not in FLAG_NAMES:
        raise AttributeError(f"module 're' has no attribute {name!r}")
    from _re_flags import RegexFlag

    return RegexFlag if name == "RegexFlag" else RegexFlag[name]
