"""The one locale that Magneto has: C, with UTF-8."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LC_CTYPE, LC_NUMERIC, LC_TIME, LC_COLLATE, LC_MONETARY, LC_MESSAGES, LC_ALL = range(7)
atof, atoi, strxfrm = float, int, str


class Error(Exception):
    pass


def setlocale(category: int, locale: Any = None) -> str:
    if locale not in (None, "", "C", "POSIX", "C.UTF-8"):
        raise Error("unsupported locale setting")
    return "C"


def getlocale(category: int = LC_CTYPE) -> tuple[str | None, str | None]:
    return ("C", "UTF-8") if category == LC_CTYPE else (None, None)


def getpreferredencoding(do_setlocale: bool = True) -> str:
    return "UTF-8"


def localeconv() -> dict[str, Any]:
    return {"decimal_point": ".", "thousands_sep": "", "grouping": []}


getdefaultlocale, getencoding = getlocale, getpreferredencoding
