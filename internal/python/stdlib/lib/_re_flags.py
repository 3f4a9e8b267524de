"""The options of a regular expression."""

from __future__ import annotations

from enum import IntFlag


class RegexFlag(IntFlag):
    __module__ = "re"

    NOFLAG = 0
    ASCII = A = 256
    IGNORECASE = I = 2
    UNICODE = U = 32
    MULTILINE = M = 8
    DOTALL = S = 16
    VERBOSE = X = 64

    def __repr__(self) -> str:
        return "|".join(f"re.{flag.name}" for flag in RegexFlag if flag & self) or "re.NOFLAG"

    __str__ = __repr__
