"""Wrapping and indenting of text."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_WHITESPACE = "\t\n\x0b\x0c\r "
_LONGEST_DASH = 8


def _breaks_after_hyphen(text: str, i: int) -> bool:
    """Tell whether the hyphen before text[i] joins two words."""
    before, after = text[max(i - 4, 0) : i - 1], text[i : i + 3]
    ends_word = len(before) >= 2 and (before[-2:].isalpha() or before[1:2] == "-" and before[::2].isalpha())
    starts_word = len(after) >= 2 and (after[:2].isalpha() or after[1:2] == "-" and after[::2].isalpha())
    return text[i - 1] == "-" and ends_word and starts_word


def _borders_dash(text: str, i: int) -> bool:
    """Tell whether a dash of several hyphens, between two words, starts or ends at text[i]."""
    if (text[i - 1] == "-") == (text[i] == "-"):
        return False
    before, after = text[max(i - _LONGEST_DASH, 0) : i], text[i : i + _LONGEST_DASH]
    left, right = before.rstrip("-"), after.lstrip("-")
    joins = left[-1:].isalnum() or left.endswith(tuple("_!\"'&.,?"))
    return joins and right[:1].isalnum() and len(before + after) - len(left + right) >= 2


class TextWrapper:
    """Holds the options of wrap()."""

    initial_indent = subsequent_indent = ""
    expand_tabs = replace_whitespace = break_long_words = drop_whitespace = break_on_hyphens = True
    tabsize = 8
    max_lines: int | None = None
    placeholder = " [...]"

    def __init__(self, width: int = 70, **options: Any) -> None:
        for name in options:
            if not hasattr(TextWrapper, name):
                raise TypeError(f"TextWrapper() got an unexpected keyword argument {name!r}")
        self.width = width
        vars(self).update(options)

    def _chunks(self, text: str) -> list[str]:
        """Split text at every place where a line may end."""
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        if self.replace_whitespace:
            text = text.translate(dict.fromkeys(map(ord, _WHITESPACE), " "))
        chunks, start = [], 0
        for i in range(1, len(text)):
            changes = (text[i] in _WHITESPACE) != (text[i - 1] in _WHITESPACE)
            if changes or self.break_on_hyphens and (_breaks_after_hyphen(text, i) or _borders_dash(text, i)):
                chunks.append(text[start:i])
                start = i
        return [*chunks, text[start:]] if text else []

    def _take_line(self, pending: list[str], room: int) -> list[str]:
        """Pop the chunks of one line from the end of pending."""
        line: list[str] = []
        left = room
        while pending and len(pending[-1]) <= left:
            line.append(pending.pop())
            left -= len(line[-1])
        if pending and len(word := pending[-1]) > room:
            if self.break_long_words and (cut := left if room >= 1 else 1):
                hyphen = word.rfind("-", 0, cut)
                if self.break_on_hyphens and hyphen > 0 and word[:hyphen].strip("-"):
                    cut = hyphen + 1
                line.append(word[:cut])
                pending[-1] = word[cut:]
            elif not line:
                line.append(pending.pop())
        if self.drop_whitespace and line and not line[-1].strip():
            line.pop()
        return line

    def _truncate(self, lines: list[str], indent: str, line: list[str]) -> list[str]:
        while line and (not line[-1].strip() or len(indent + "".join(line) + self.placeholder) > self.width):
            line.pop()
        if line:
            return [*lines, indent + "".join(line) + self.placeholder]
        if lines and len(ending := lines[-1].rstrip() + self.placeholder) <= self.width:
            return [*lines[:-1], ending]
        return [*lines, indent + self.placeholder.lstrip()]

    def wrap(self, text: str) -> list[str]:
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        lines: list[str] = []
        pending = self._chunks(text)[::-1]
        while pending:
            if lines and self.drop_whitespace and not pending[-1].strip():
                pending.pop()
            indent = self.subsequent_indent if lines else self.initial_indent
            line = self._take_line(pending, self.width - len(indent))
            if self.max_lines is not None and len(lines) + 1 >= self.max_lines and "".join(pending).strip():
                return self._truncate(lines, indent, line)
            if line:
                lines.append(indent + "".join(line))
        return lines

    def fill(self, text: str) -> str:
        return "\n".join(self.wrap(text))


def wrap(text: str, width: int = 70, **options: Any) -> list[str]:
    return TextWrapper(width, **options).wrap(text)


def fill(text: str, width: int = 70, **options: Any) -> str:
    return TextWrapper(width, **options).fill(text)


def shorten(text: str, width: int, **options: Any) -> str:
    return fill(" ".join(text.split()), width, max_lines=1, **options)


def dedent(text: str) -> str:
    lines = [line if line.strip(" \t") else "" for line in text.split("\n")]
    margins = [line[: len(line) - len(line.lstrip(" \t"))] for line in lines if line]
    common = min(margins, default="")
    while not all(margin.startswith(common) for margin in margins):
        common = common[:-1]
    return "\n".join(line[len(common) :] for line in lines)


def indent(text: str, prefix: str, predicate: Callable[[str], object] | None = None) -> str:
    wanted = predicate or str.strip
    return "".join(prefix + line if wanted(line) else line for line in text.splitlines(keepends=True))
