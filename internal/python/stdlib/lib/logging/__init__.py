"""Loggers, and the handlers that write their records."""

from __future__ import annotations

import sys

from ._records import CRITICAL as CRITICAL
from ._records import DEBUG as DEBUG
from ._records import ERROR as ERROR
from ._records import INFO as INFO
from ._records import NOTSET as NOTSET
from ._records import WARNING as WARNING
from ._records import FileHandler as FileHandler
from ._records import Filter as Filter
from ._records import Filterer, level_number
from ._records import Formatter as Formatter
from ._records import Handler as Handler
from ._records import LogRecord as LogRecord
from ._records import NullHandler as NullHandler
from ._records import StreamHandler as StreamHandler
from ._records import addLevelName as addLevelName
from ._records import getLevelName as getLevelName

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FATAL, WARN = CRITICAL, WARNING
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"

_loggers: dict[str, Logger] = {}
_disabled_up_to = NOTSET


class _Levels:
    """One method for each level, over log()."""

    def log(self, level: int, msg: Any, *args: Any, **options: Any) -> None:
        raise NotImplementedError

    def debug(self, msg: Any, *args: Any, **options: Any) -> None:
        self.log(DEBUG, msg, *args, **options)

    def info(self, msg: Any, *args: Any, **options: Any) -> None:
        self.log(INFO, msg, *args, **options)

    def warning(self, msg: Any, *args: Any, **options: Any) -> None:
        self.log(WARNING, msg, *args, **options)

    def error(self, msg: Any, *args: Any, **options: Any) -> None:
        self.log(ERROR, msg, *args, **options)

    def exception(self, msg: Any, *args: Any, exc_info: Any = True, **options: Any) -> None:
        self.log(ERROR, msg, *args, exc_info=exc_info, **options)

    def critical(self, msg: Any, *args: Any, **options: Any) -> None:
        self.log(CRITICAL, msg, *args, **options)

    warn, fatal = warning, critical


class _Manager:
    loggerDict = _loggers
    loggerClass: type[Logger] | None = None

    @property
    def disable(self) -> int:
        return _disabled_up_to


class Logger(_Levels, Filterer):
    manager = _Manager()

    def __init__(self, name: str, level: int | str = NOTSET) -> None:
        super().__init__(level)
        self.name = name
        self.parent: Logger | None = None
        self.handlers: list[Handler] = []
        self.propagate, self.disabled = True, False

    def getEffectiveLevel(self) -> int:
        return self.level or (self.parent.getEffectiveLevel() if self.parent else NOTSET)

    def isEnabledFor(self, level: int) -> bool:
        return not self.disabled and level > _disabled_up_to and level >= self.getEffectiveLevel()

    def getChild(self, suffix: str) -> Logger:
        return getLogger(suffix if self is root else f"{self.name}.{suffix}")

    def addHandler(self, hdlr: Handler) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Handler) -> None:
        self.handlers = [handler for handler in self.handlers if handler is not hdlr]

    def _reachable_handlers(self) -> list[Handler]:
        inherited = self.parent._reachable_handlers() if self.parent and self.propagate else []
        return self.handlers + inherited

    def hasHandlers(self) -> bool:
        return bool(self._reachable_handlers())

    def log(self, level: int, msg: Any, *args: Any, **options: Any) -> None:
        if self.isEnabledFor(level):
            self._log(level, msg, args, **options)

    def _log(
        self,
        level: int,
        msg: Any,
        args: Any,
        exc_info: Any = None,
        extra: Any = None,
        stack_info: bool = False,
        stacklevel: int = 1,
    ) -> None:
        if isinstance(exc_info, BaseException):
            exc_info = type(exc_info), exc_info, exc_info.__traceback__
        elif exc_info and not isinstance(exc_info, tuple):
            exc_info = sys.exc_info()
        frame: Any = sys._getframe()
        while frame.f_back and (frame.f_globals is globals() or (stacklevel := stacklevel - 1) > 0):
            frame = frame.f_back
        code = frame.f_code
        record = LogRecord(self.name, level, code.co_filename, frame.f_lineno, msg, args, exc_info, code.co_name)
        if stack_info:
            from traceback import format_stack

            record.stack_info = "Stack (most recent call last):\n" + "".join(format_stack(frame)).removesuffix("\n")
        vars(record).update(extra or {})
        self.handle(record)

    def handle(self, record: LogRecord) -> None:
        if not self.filter(record):
            return
        for handler in self._reachable_handlers() or [_last_resort()]:
            if record.levelno >= handler.level:
                handler.handle(record)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"


def _last_resort() -> Handler:
    handler = StreamHandler()
    handler.setLevel(WARNING)
    return handler


class RootLogger(Logger):
    pass


class LoggerAdapter(_Levels):
    def __init__(self, logger: Any, extra: Any = None) -> None:
        self.logger, self.extra = logger, extra

    def process(self, msg: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        return msg, kwargs | {"extra": self.extra}

    def log(self, level: int, msg: Any, *args: Any, **options: Any) -> None:
        if self.logger.isEnabledFor(level):
            msg, options = self.process(msg, options)
            self.logger.log(level, msg, *args, **options)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.logger, name)


root = RootLogger("root", WARNING)


def getLoggerClass() -> type[Logger]:
    return Logger.manager.loggerClass or Logger


def setLoggerClass(klass: type[Logger]) -> None:
    Logger.manager.loggerClass = klass


def getLevelNamesMapping() -> dict[str, int]:
    known = {name: level for level in range(101) if not (name := getLevelName(level)).startswith("Level ")}
    return known | {"FATAL": FATAL, "WARN": WARN}


def makeLogRecord(fields: dict[str, Any]) -> LogRecord:
    record = LogRecord("", NOTSET, "", 0, "", (), None)
    vars(record).update(fields)
    return record


def shutdown() -> None:
    for logger in (root, *_loggers.values()):
        for handler in logger.handlers:
            handler.close()


_plain_showwarning: list[Any] = []  # holds it while warnings are captured


def captureWarnings(capture: bool) -> None:
    import warnings

    def show(message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: Any = None) -> None:
        getLogger("py.warnings").warning("%s", warnings.formatwarning(message, category, filename, lineno, line))

    if capture and not _plain_showwarning:
        _plain_showwarning.append(warnings.showwarning)
        warnings.showwarning = show
    elif not capture and _plain_showwarning:
        warnings.showwarning = _plain_showwarning.pop()


def getLogger(name: str | None = None) -> Logger:
    if not name or name == root.name:
        return root
    if name not in _loggers:
        _loggers[name] = getLoggerClass()(name)
        _loggers[name].parent = getLogger(name.rpartition(".")[0])
    return _loggers[name]


def basicConfig(
    *,
    level: int | str | None = None,
    format: str = BASIC_FORMAT,
    datefmt: str | None = None,
    style: str = "%",
    stream: Any = None,
    filename: Any = None,
    filemode: str = "a",
    encoding: str | None = None,
    handlers: Any = None,
    force: bool = False,
) -> None:
    """Give the root logger a handler, unless it has one."""
    while force and root.handlers:
        root.handlers.pop().close()
    if root.handlers:
        return
    for handler in handlers or [FileHandler(filename, filemode, encoding) if filename else StreamHandler(stream)]:
        handler.formatter = handler.formatter or Formatter(format, datefmt, "%" if format is BASIC_FORMAT else style)
        root.addHandler(handler)
    if level is not None:
        root.setLevel(level)


def disable(level: int | str = CRITICAL) -> None:
    global _disabled_up_to
    _disabled_up_to = level_number(level)


class _Root(_Levels):
    def log(self, level: int, msg: Any, *args: Any, **options: Any) -> None:
        basicConfig()
        root.log(level, msg, *args, **options)


_root = _Root()
log, debug, info, warning, warn = _root.log, _root.debug, _root.info, _root.warning, _root.warn
error, exception, critical, fatal = _root.error, _root.exception, _root.critical, _root.fatal
