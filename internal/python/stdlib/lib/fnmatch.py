"""Matching of names against shell patterns."""

from __future__ import annotations

import re
from os.path import normcase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_ELEMENT = r"(?s)\*+|\[!?\]?[^\]]*\](?<!\[\])(?<!\[!\])|."


def _translate_element(element: str) -> str:
    if element[0] == "*":
        return ".*"
    if element == "?":
        return "."
    if len(element) == 1:
        return re.escape(element)
    negated = element[1] == "!"
    members = "".join(c if c == "-" else re.escape(c) for c in element[1 + negated : -1])
    return f"[{'^' * negated}{members}]"


def translate(pat: str) -> str:
    return f"(?s:{''.join(map(_translate_element, re.findall(_ELEMENT, pat)))})\\Z"


def filter(names: Iterable[Any], pat: str) -> list[Any]:
    pattern = re.compile(translate(normcase(pat)))
    return [name for name in names if pattern.match(normcase(name))]


def fnmatch(name: Any, pat: str) -> bool:
    return bool(filter([name], pat))


def fnmatchcase(name: str, pat: str) -> bool:
    return re.match(translate(pat), name) is not None
