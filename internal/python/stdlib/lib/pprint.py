"""Printing of nested data, with what does not fit on a line spread over several."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # A part of a container: the text before it, such as a key, and its value.
    type Entry = tuple[str, Any]


def _ordered(items: Any) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=lambda item: (str(type(item)), repr(item)))


class PrettyPrinter:
    def __init__(
        self,
        indent: int = 1,
        width: int = 80,
        depth: int | None = None,
        stream: Any = None,
        *,
        compact: bool = False,
        sort_dicts: bool = True,
        underscore_numbers: bool = False,
    ) -> None:
        self._indent, self._width, self._depth, self._stream = indent, width, depth, stream
        self._compact, self._sort_dicts, self._underscore_numbers = compact, sort_dicts, underscore_numbers

    def pprint(self, object: Any) -> None:
        print(self.pformat(object), file=self._stream)

    def pformat(self, object: Any) -> str:
        return self._spread(object, 0, 0, ())

    def _parts(self, value: Any, path: tuple[int, ...]) -> tuple[str, list[Entry], str] | None:
        """Return the opening, the entries and the closing of a plain container."""
        shown_by: Any = type(value).__repr__
        if shown_by is dict.__repr__:
            keys = _ordered(value) if self._sort_dicts else value
            return "{", [(f"{self._flat(key, path)}: ", value[key]) for key in keys], "}"
        if shown_by is list.__repr__:
            return "[", [("", item) for item in value], "]"
        if shown_by is tuple.__repr__:
            return "(", [("", item) for item in value], ",)" if len(value) == 1 else ")"
        return None

    def _parts_when_long(self, value: Any) -> tuple[str, list[Entry], str] | None:
        name = type(value).__name__
        if isinstance(value, (set, frozenset)):
            opening, closing = ("{", "}") if type(value) is set else (name + "({", "})")
            return opening, [("", item) for item in _ordered(value)], closing
        if name == "OrderedDict":
            return f"{name}(", [("", list(value.items()))], ")"
        if hasattr(type(value), "__dataclass_fields__"):
            from dataclasses import fields

            return f"{name}(", [(f"{f.name}=", getattr(value, f.name)) for f in fields(value) if f.repr], ")"
        return None

    def _flat(self, value: Any, path: tuple[int, ...]) -> str:
        if id(value) in path:
            return f"<Recursion on {type(value).__name__} with id={id(value)}>"
        if (parts := self._parts(value, path)) is None:
            return f"{value:_d}" if self._underscore_numbers and type(value) is int else repr(value)
        opening, entries, closing = parts
        if entries and self._depth and len(path) >= self._depth:
            return f"{opening}...{closing}"
        return opening + ", ".join(label + self._flat(item, (*path, id(value))) for label, item in entries) + closing

    def _spread(self, value: Any, column: int, trailing: int, path: tuple[int, ...]) -> str:
        """Lay out a value that starts at column, and is followed by trailing characters."""
        flat = self._flat(value, path)
        if column + len(flat) + trailing <= self._width or id(value) in path:
            return flat
        if type(value) is str:
            return self._spread_text(value, column, trailing, parenthesized=not path)
        if (parts := self._parts(value, path) or self._parts_when_long(value)) is None:
            return flat

        opening, entries, closing = parts
        if opening == "(" or not opening.endswith("("):
            opening += " " * (self._indent - 1)
        column += len(opening)
        lines: list[str] = []
        for i, (label, item) in enumerate(entries):
            after = trailing + len(closing) if i == len(entries) - 1 else 1
            text = label + self._spread(item, column + len(label), after, (*path, id(value)))
            joined = f"{lines[-1]}, {text}" if lines and self._compact and not label else "\n"
            if "\n" not in joined and column + len(joined) + after <= self._width:
                lines[-1] = joined
            else:
                lines.append(text)
        return opening + (",\n" + " " * column).join(lines) + closing

    def _spread_text(self, text: str, column: int, trailing: int, *, parenthesized: bool) -> str:
        column, trailing = column + parenthesized, trailing + parenthesized
        words = re.findall(r"\S*[^\S\n]*\n?", text)[:-1]
        pieces: list[str] = []
        for i, word in enumerate(words):
            room = self._width - column - (trailing if i == len(words) - 1 else 0)
            if pieces and not pieces[-1].endswith("\n") and len(repr(pieces[-1] + word)) <= room:
                pieces[-1] += word
            else:
                pieces.append(word)
        if len(pieces) <= 1:
            return repr(text)
        body = ("\n" + " " * column).join(map(repr, pieces))
        return f"({body})" if parenthesized else body


def pformat(object: Any, *args: Any, **options: Any) -> str:
    return PrettyPrinter(*args, **options).pformat(object)


def pprint(object: Any, stream: Any = None, *args: Any, **options: Any) -> None:
    print(pformat(object, *args, **options), file=stream)


def pp(object: Any, *args: Any, sort_dicts: bool = False, **options: Any) -> None:
    pprint(object, *args, sort_dicts=sort_dicts, **options)


def saferepr(object: Any) -> str:
    return PrettyPrinter()._flat(object, ())
