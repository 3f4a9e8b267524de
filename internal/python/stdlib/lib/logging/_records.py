"""Log records, and their way to a stream."""

from __future__ import annotations

import os
import sys
import threading
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)

_names = dict(zip(range(0, 60, 10), ("NOTSET", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")))
_numbers = {name: number for number, name in _names.items()} | {"WARN": WARNING, "FATAL": CRITICAL}
_started = time.time()


def addLevelName(level: int, levelName: str) -> None:
    _names[level], _numbers[levelName] = levelName, level


def getLevelName(level: Any) -> Any:
    return _names.get(level, _numbers.get(level, f"Level {level}"))


def level_number(level: int | str) -> int:
    if isinstance(level, int):
        return level
    if level not in _numbers:
        raise ValueError(f"Unknown level: {level!r}")
    return _numbers[level]


class LogRecord:
    def __init__(
        self, name: str, level: int, pathname: str, lineno: int, msg: Any, args: Any, exc_info: Any, func: Any = None
    ) -> None:
        self.name, self.levelno, self.levelname = name, level, getLevelName(level)
        self.msg, self.exc_info = msg, exc_info
        self.args = args[0] if args and len(args) == 1 and isinstance(args[0], dict) and args[0] else args
        self.stack_info: str | None = None
        self.pathname, self.lineno, self.funcName = pathname, lineno, func
        self.filename = os.path.basename(pathname)
        self.module = os.path.splitext(self.filename)[0]
        self.created = time.time()
        self.msecs = float(int(self.created % 1 * 1000))
        self.relativeCreated = (self.created - _started) * 1000
        self.thread, self.threadName = threading.get_ident(), threading.current_thread().name
        self.process, self.processName = os.getpid(), "MainProcess"

    def getMessage(self) -> str:
        return str(self.msg) % self.args if self.args else str(self.msg)


class Formatter:
    converter: Any = staticmethod(time.localtime)

    def __init__(self, fmt: str | None = None, datefmt: str | None = None, style: str = "%") -> None:
        if style not in ("%", "{", "$"):
            raise ValueError("Style must be one of: %,{,$")
        self._fmt, self.datefmt, self._style = fmt or "%(message)s", datefmt, style if fmt else "%"

    def formatTime(self, record: LogRecord, datefmt: str | None = None) -> str:
        moment = self.converter(record.created)
        return time.strftime(datefmt or f"%Y-%m-%d %H:%M:%S,{int(record.msecs):03d}", moment)

    def formatException(self, ei: Any) -> str:
        from traceback import format_exception

        return "".join(format_exception(ei[1])).removesuffix("\n")

    def formatMessage(self, record: LogRecord) -> str:
        if self._style == "$":
            from string import Template

            return Template(self._fmt).substitute(vars(record))
        return self._fmt % vars(record) if self._style == "%" else self._fmt.format(**vars(record))

    def format(self, record: Any) -> str:
        record.message = record.getMessage()
        if "asctime" in self._fmt:
            record.asctime = self.formatTime(record, self.datefmt)
        details = record.exc_info and self.formatException(record.exc_info), record.stack_info
        return "\n".join([self.formatMessage(record), *filter(None, details)])


class Filter:
    """Passes the records of one logger and of those under it."""

    def __init__(self, name: str = "") -> None:
        self.name = name

    def filter(self, record: LogRecord) -> bool:
        return not self.name or f"{record.name}.".startswith(f"{self.name}.")


class Filterer:
    """What loggers and handlers share: a level and filters."""

    def __init__(self, level: int | str = NOTSET) -> None:
        self.level = level_number(level)
        self.filters: list[Any] = []

    def setLevel(self, level: int | str) -> None:
        self.level = level_number(level)

    def addFilter(self, filter: Any) -> None:
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter: Any) -> None:
        self.filters = [other for other in self.filters if other is not filter]

    def filter(self, record: LogRecord) -> bool:
        return all(getattr(test, "filter", test)(record) for test in self.filters)


class Handler(Filterer):
    formatter: Formatter | None = None
    name: str | None = None

    def get_name(self) -> str | None:
        return self.name

    def set_name(self, name: str) -> None:
        self.name = name

    def setFormatter(self, fmt: Formatter | None) -> None:
        self.formatter = fmt

    def format(self, record: LogRecord) -> str:
        return (self.formatter or Formatter()).format(record)

    def handle(self, record: LogRecord) -> bool:
        if passes := self.filter(record):
            self.emit(record)
        return passes

    def emit(self, record: LogRecord) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def handleError(self, record: LogRecord) -> None:
        """Report a record that could not be written. Logging never stops a program."""
        from traceback import format_exc

        sys.stderr.write(f"--- Logging error ---\n{format_exc()}Message: {record.msg!r}\nArguments: {record.args}\n")

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass


class NullHandler(Handler):
    def emit(self, record: LogRecord) -> None:
        pass


class StreamHandler(Handler):
    terminator = "\n"

    def __init__(self, stream: Any = None) -> None:
        super().__init__()
        self.stream = sys.stderr if stream is None else stream

    def setStream(self, stream: Any) -> Any:
        self.flush()
        previous, self.stream = self.stream, stream
        return None if previous is stream else previous

    def emit(self, record: LogRecord) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except Exception:
            self.handleError(record)

    def flush(self) -> None:
        if hasattr(self.stream, "flush"):
            self.stream.flush()


class FileHandler(StreamHandler):
    def __init__(self, filename: Any, mode: str = "a", encoding: str | None = None, delay: bool = False) -> None:
        self.baseFilename, self.mode, self.encoding = os.path.abspath(filename), mode, encoding
        super().__init__()
        self.stream = None if delay else self._open()

    def _open(self) -> Any:
        return open(self.baseFilename, self.mode, encoding=self.encoding)

    def emit(self, record: LogRecord) -> None:
        self.stream = self.stream or self._open()
        super().emit(record)

    def close(self) -> None:
        if self.stream:
            self.stream.close()
            self.stream, self.mode = None, "a"
