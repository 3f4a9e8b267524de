"""Printing of exceptions and stacks."""

from __future__ import annotations

import sys
from linecache import getline

from _traceback import describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class FrameSummary:
    def __init__(self, filename: str, lineno: int, name: str, *, line: str | None = None) -> None:
        self.filename, self.lineno, self.name = filename, lineno, name
        self.line = getline(filename, lineno).strip() if line is None else line

    def __getitem__(self, index: Any) -> Any:
        return (self.filename, self.lineno, self.name, self.line)[index]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FrameSummary):
            return bool(self[:3] == other[:3])
        return self[:] == other if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


class StackSummary(list["FrameSummary"]):
    def format(self) -> list[str]:
        return format_list(self)


def format_list(extracted_list: Any) -> list[str]:
    return [
        f'  File "{filename}", line {lineno}, in {name}\n' + (f"    {line}\n" if line else "")
        for filename, lineno, name, line in extracted_list
    ]


def walk_tb(tb: Any) -> Iterator[tuple[Any, int]]:
    while tb is not None:
        yield tb.tb_frame, tb.tb_lineno
        tb = tb.tb_next


def walk_stack(f: Any) -> Iterator[tuple[Any, int]]:
    while f is not None:
        yield f, f.f_lineno
        f = f.f_back


def _summarize(places: Iterator[tuple[Any, int]], limit: int | None) -> list[FrameSummary]:
    frames = [FrameSummary(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in places]
    return frames[:limit] if limit is None or limit >= 0 else frames[limit:]


def extract_tb(tb: Any, limit: int | None = None) -> StackSummary:
    return StackSummary(_summarize(walk_tb(tb), limit))


def extract_stack(f: Any = None, limit: int | None = None) -> StackSummary:
    return StackSummary(reversed(_summarize(walk_stack(f or sys._getframe(1)), limit)))


def format_tb(tb: Any, limit: int | None = None) -> list[str]:
    return extract_tb(tb, limit).format()


def format_stack(f: Any = None, limit: int | None = None) -> list[str]:
    return extract_stack(f or sys._getframe(1), limit).format()


def _entries(error: BaseException | None) -> list[str]:
    """Cut the interpreter's report into entries, of which a frame with its source is one."""
    entries: list[str] = []
    for line in ("NoneType: None\n" if error is None else describe(error)).splitlines(keepends=True):
        if entries and (line.startswith("    ") or entries[-1][0] == "\n" and not entries[-1].endswith(":\n\n")):
            entries[-1] += line
        else:
            entries.append(line)
    return entries


def format_exception_only(exc: Any, /, value: Any = None) -> list[str]:
    error = exc if value is None else value
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.").removeprefix("__main__.")
    return [f"{line}\n" for line in (f"{name}: {error}".removesuffix(": "), *getattr(error, "__notes__", ()))]


def format_exception(exc: Any, /, value: Any = None, tb: Any = None, limit: Any = None, chain: bool = True) -> Any:
    error = exc if value is None else value
    if error is None or chain and limit is None:
        return _entries(error)
    frames = format_tb(error.__traceback__, limit)
    return [*(["Traceback (most recent call last):\n"] if frames else []), *frames, *format_exception_only(error)]


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return "".join(format_exception(sys.exc_info()[1], limit=limit, chain=chain))


def print_exception(
    exc: Any, /, value: Any = None, tb: Any = None, limit: int | None = None, file: Any = None, chain: bool = True
) -> None:
    (file or sys.stderr).write("".join(format_exception(exc, value, tb, limit, chain)))


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    (file or sys.stderr).write(format_exc(limit, chain))


def print_tb(tb: Any, limit: int | None = None, file: Any = None) -> None:
    (file or sys.stderr).write("".join(format_tb(tb, limit)))


def print_stack(f: Any = None, limit: int | None = None, file: Any = None) -> None:
    (file or sys.stderr).write("".join(format_stack(f or sys._getframe(1), limit)))
