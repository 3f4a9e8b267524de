"""Tables as lines of separated values."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE = range(4)


class Error(Exception):
    pass


class Dialect:
    delimiter, quotechar, lineterminator = ",", '"', "\r\n"
    escapechar: str | None = None
    doublequote, skipinitialspace, strict = True, False, False
    quoting = QUOTE_MINIMAL


class excel(Dialect):
    pass


class excel_tab(Dialect):
    delimiter = "\t"


class unix_dialect(Dialect):
    lineterminator, quoting = "\n", QUOTE_ALL


_dialects: dict[str, Any] = {"excel": excel, "excel-tab": excel_tab, "unix": unix_dialect}
_OPTIONS = [name for name in vars(Dialect) if not name.startswith("_")]
_field_limit = [131072]


def get_dialect(name: Any, **options: Any) -> Dialect:
    base, dialect = _dialects.get(name) if isinstance(name, str) else name, Dialect()
    if base is None:
        raise Error("unknown dialect")
    for option in _OPTIONS:
        setattr(dialect, option, options.pop(option, getattr(base, option, getattr(Dialect, option))))
    if options:
        raise TypeError(f"this function got an unexpected keyword argument {next(iter(options))!r}")
    if len(dialect.delimiter) != 1:
        raise TypeError('"delimiter" must be a 1-character string')
    if dialect.quotechar is None:
        dialect.quoting = QUOTE_NONE
    return dialect


def register_dialect(name: str, dialect: Any = "excel", **options: Any) -> None:
    _dialects[name] = get_dialect(dialect, **options)


def field_size_limit(new_limit: int | None = None) -> int:
    """Remember a limit for programs that raise it. Fields of any size are read."""
    old, _field_limit[0] = _field_limit[0], new_limit or _field_limit[0]
    return old


class reader:
    def __init__(self, lines: Iterable[str], /, dialect: Any = "excel", **options: Any) -> None:
        self._lines, self.dialect, self.line_num = iter(lines), get_dialect(dialect, **options), 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> list[Any]:
        line, d = next(self._lines), self.dialect
        if not isinstance(line, str):
            kind = type(line).__name__
            raise Error(f"iterator should return strings, not {kind} (the file should be opened in text mode)")
        self.line_num += 1
        if not (bare := line.rstrip("\r\n")):
            return []
        if d.escapechar or d.skipinitialspace or d.quoting == QUOTE_NONNUMERIC or d.quotechar and d.quotechar in line:
            return self._parse(line)
        return bare.split(d.delimiter)

    def _parse(self, line: str) -> list[Any]:
        d = self.dialect
        row: list[Any] = []
        quote = "" if d.quoting == QUOTE_NONE else d.quotechar
        self._line, self._at = line, 0
        while True:
            while d.skipinitialspace and self._peek() == " ":
                self._at += 1
            is_quoted = bool(quote) and self._peek() == quote
            field = (self._quoted() if is_quoted else "") + self._bare()
            row.append(float(field) if d.quoting == QUOTE_NONNUMERIC and field and not is_quoted else field)
            if self._take() != d.delimiter:
                return row

    def _peek(self) -> str:
        return self._line[self._at : self._at + 1]

    def _take(self) -> str:
        self._at += 1
        return self._line[self._at - 1 : self._at]

    def _bare(self) -> str:
        field = []
        while self._peek() not in ("", "\r", "\n", self.dialect.delimiter):
            character = self._take()
            field.append(self._take() if character == self.dialect.escapechar else character)
        return "".join(field)

    def _quoted(self) -> str:
        d, field = self.dialect, list[str]()
        self._at += 1
        while character := self._take() or self._go_on():
            if character == d.quotechar and not (d.doublequote and self._peek() == d.quotechar):
                if d.strict and self._peek() not in ("", "\r", "\n", d.delimiter):
                    raise Error(f"'{d.delimiter}' expected after '{d.quotechar}'")
                break
            field.append(self._take() if character in (d.quotechar, d.escapechar) else character)
        return "".join(field)

    def _go_on(self) -> str:
        """Move to the next line within a quoted field, and return its first character."""
        for self._line in self._lines:  # noqa: B020 (the lines are not rebound)
            self._at, self.line_num = 0, self.line_num + 1
            if self._line:
                return self._take()
        if self.dialect.strict:
            raise Error("unexpected end of data")
        return ""


class writer:
    def __init__(self, file: Any, /, dialect: Any = "excel", **options: Any) -> None:
        self._file, self.dialect = file, get_dialect(dialect, **options)

    def _escape(self, text: str, characters: Iterable[str | None]) -> str:
        for character in filter(None, characters):
            if character in text and self.dialect.escapechar is None:
                raise Error("need to escape, but no escapechar set")
            text = text.replace(character, f"{self.dialect.escapechar}{character}")
        return text

    def _field(self, value: Any) -> str:
        d = self.dialect
        text = self._escape("" if value is None else str(value), [d.escapechar])
        if d.quoting == QUOTE_NONE:
            return self._escape(text, (d.delimiter, d.quotechar, "\r", "\n"))
        is_number = hasattr(value, "__float__") or hasattr(value, "__index__")
        needs_quotes = any(c in text for c in (d.delimiter, "\r", "\n")) or d.doublequote and d.quotechar in text
        text = text.replace(d.quotechar, d.quotechar * 2) if d.doublequote else self._escape(text, d.quotechar)
        if needs_quotes or d.quoting == QUOTE_ALL or d.quoting == QUOTE_NONNUMERIC and not is_number:
            return d.quotechar + text + d.quotechar
        return text

    def writerow(self, row: Iterable[Any], /) -> Any:
        fields = [self._field(value) for value in row]
        line = self.dialect.quotechar * 2 if fields == [""] else self.dialect.delimiter.join(fields)
        return self._file.write(line + self.dialect.lineterminator)

    def writerows(self, rows: Iterable[Any], /) -> None:
        for row in rows:
            self.writerow(row)


class DictReader:
    def __init__(
        self, f: Any, fieldnames: Any = None, restkey: Any = None, restval: Any = None, *dialect: Any, **options: Any
    ) -> None:
        self.reader, self.restkey, self.restval = reader(f, *dialect, **options), restkey, restval
        self._names = None if fieldnames is None else list(fieldnames)

    @property
    def fieldnames(self) -> Any:
        if self._names is None:
            self._names = next(self.reader, None)
        return self._names

    @fieldnames.setter
    def fieldnames(self, names: Any) -> None:
        self._names = names

    @property
    def line_num(self) -> int:
        return self.reader.line_num

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[Any, Any]:
        names, row = self.fieldnames, next(filter(None, self.reader))
        record = dict(zip(names, row + [self.restval] * (len(names) - len(row))))
        return record | {self.restkey: row[len(names) :]} if len(row) > len(names) else record


class DictWriter:
    def __init__(
        self, f: Any, fieldnames: Any, restval: Any = "", extrasaction: str = "raise", *dialect: Any, **options: Any
    ) -> None:
        self.fieldnames, self.restval, self.extrasaction = list(fieldnames), restval, extrasaction
        self.writer = writer(f, *dialect, **options)

    def writeheader(self) -> Any:
        return self.writer.writerow(self.fieldnames)

    def writerow(self, rowdict: Any) -> Any:
        if self.extrasaction == "raise" and (extra := [key for key in rowdict if key not in self.fieldnames]):
            raise ValueError(f"dict contains fields not in fieldnames: {', '.join(map(repr, extra))}")
        return self.writer.writerow(rowdict.get(name, self.restval) for name in self.fieldnames)

    def writerows(self, rowdicts: Iterable[Any]) -> None:
        for rowdict in rowdicts:
            self.writerow(rowdict)
