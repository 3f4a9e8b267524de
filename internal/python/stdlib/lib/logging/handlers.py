"""Handlers that keep a log file from growing without end."""

from __future__ import annotations

import os

from _unavailable import placeholders

from ._records import FileHandler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__getattr__ = placeholders(__name__)


class RotatingFileHandler(FileHandler):
    def __init__(
        self,
        filename: Any,
        mode: str = "a",
        maxBytes: int = 0,
        backupCount: int = 0,
        encoding: Any = None,
        delay: bool = False,
    ) -> None:
        super().__init__(filename, "a" if maxBytes else mode, encoding, delay)
        self.maxBytes, self.backupCount = maxBytes, backupCount

    def doRollover(self) -> None:
        self.close()
        names = [self.baseFilename, *(f"{self.baseFilename}.{n + 1}" for n in range(self.backupCount))]
        for older in range(self.backupCount, 0, -1):
            if os.path.exists(names[older - 1]):
                os.replace(names[older - 1], names[older])
        self.stream = self._open()

    def emit(self, record: Any) -> None:
        self.stream = self.stream or self._open()
        written = self.stream.tell()
        if written and 0 < self.maxBytes <= written + len(self.format(record)) + 1:
            self.doRollover()
        super().emit(record)
