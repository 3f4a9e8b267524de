"""The backports that libraries import, all of which Python 3.13 has. The real package needs CPython's typing."""

from __future__ import annotations

import typing

_ELSEWHERE = {"deprecated": "warnings", "Buffer": "collections.abc", "get_original_bases": "types"}


def __getattr__(name: str) -> object:
    if name.startswith("__"):
        raise AttributeError(f"module 'typing_extensions' has no attribute {name!r}")
    return getattr(__import__(_ELSEWHERE[name], fromlist=[name]) if name in _ELSEWHERE else typing, name)
