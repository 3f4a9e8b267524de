"""Splitting and quoting words as a POSIX shell does."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_PIECE = re.compile(r"""(\s+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s'"\\])|(.)""", re.DOTALL)


def split(s: str, comments: bool = False, posix: bool = True) -> list[str]:
    words: list[str] = []
    in_word = in_comment = False
    for piece in _PIECE.finditer(s):
        space, single, double, escaped, plain, stray = piece.groups()
        in_comment = comments and (plain == "#" or in_comment and "\n" not in piece[0])
        if space or in_comment:
            in_word = False
            continue
        if stray:
            raise ValueError("No escaped character" if stray == "\\" else "No closing quotation")
        text = re.sub(r'\\([\\"])', r"\1", double) if double else single or escaped or plain or ""
        words.append((words.pop() if in_word else "") + (text if posix else piece[0]))
        in_word = True
    return words


def quote(s: str) -> str:
    return s if re.fullmatch(r"(?a)[\w@%+=:,./-]+", s) else "'" + s.replace("'", "'\"'\"'") + "'"


def join(split_command: Iterable[str]) -> str:
    return " ".join(map(quote, split_command))
