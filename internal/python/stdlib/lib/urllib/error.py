"""The errors of fetching a URL, which programs name in except clauses."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class URLError(OSError):
    def __init__(self, reason: Any, filename: Any = None) -> None:
        self.args, self.reason = (reason,), reason

    def __str__(self) -> str:
        return f"<urlopen error {self.reason}>"


class HTTPError(URLError):
    def __init__(self, url: str, code: int, msg: str, hdrs: Any, fp: Any) -> None:
        self.url, self.code, self.reason, self.headers = url, code, msg, hdrs

    def __str__(self) -> str:
        return f"HTTP Error {self.code}: {self.reason}"
