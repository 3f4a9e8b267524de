"""Taking URLs apart, joining them, and quoting their parts."""

from __future__ import annotations

import posixpath
import re
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_URL = re.compile(r"(?s)(?:([A-Za-z][A-Za-z0-9+.-]*):)?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?")
_AUTHORITY = re.compile(r"(?s)(?:([^:]*)(?::(.*))?@)?(?:\[(.*)\]|([^:]*))(?::(.*))?")


class _Authority:
    netloc: str

    def _part(self, group: int) -> Any:
        found = _AUTHORITY.match(self.netloc)
        return found and found[group]

    username = property(lambda self: self._part(1))
    password = property(lambda self: self._part(2))
    hostname = property(lambda self: (self._part(3) or self._part(4) or "").lower() or None)
    port = property(lambda self: int(self._part(5)) if self._part(5) else None)


class SplitResult(namedtuple("SplitResult", "scheme netloc path query fragment"), _Authority):
    def geturl(self) -> str:
        return urlunsplit(self)


class ParseResult(namedtuple("ParseResult", "scheme netloc path params query fragment"), _Authority):
    def geturl(self) -> str:
        return urlunparse(self)


def urlsplit(url: str, scheme: str = "") -> SplitResult:
    found: Any = _URL.fullmatch(url.lstrip())
    return SplitResult((found[1] or scheme).lower(), *found.groups("")[1:])


def urlparse(url: str, scheme: str = "") -> ParseResult:
    parts = urlsplit(url, scheme)
    folder, slash, last = parts.path.rpartition("/")
    name, _, params = last.partition(";")
    return ParseResult(parts.scheme, parts.netloc, folder + slash + name, params, parts.query, parts.fragment)


def urlunsplit(components: Any) -> str:
    scheme, netloc, url, query, fragment = components
    if netloc or scheme == "file":
        url = f"//{netloc}{'/' if url[:1] not in ('', '/') else ''}{url}"
    return (scheme and scheme + ":") + url + (query and "?" + query) + (fragment and "#" + fragment)


def urlunparse(components: Any) -> str:
    scheme, netloc, path, params, query, fragment = (part or "" for part in components)
    return urlunsplit((scheme, netloc, path + (params and ";" + params), query, fragment))


def urljoin(base: str, url: str) -> str:
    old = urlsplit(base)
    new = urlsplit(url, old.scheme)
    if new.scheme != old.scheme or new.netloc:
        return new.geturl()
    if not new.path:
        return old._replace(query=new.query or old.query, fragment=new.fragment).geturl()
    path = posixpath.normpath(posixpath.join(posixpath.dirname(old.path) or old.netloc and "/", new.path))
    is_folder = posixpath.basename(new.path) in ("", ".", "..")
    return new._replace(netloc=old.netloc, path=path.rstrip("/") + "/" * is_folder).geturl()


def quote(string: str | bytes, safe: str = "/", encoding: str | None = None) -> str:
    data = string.encode(encoding or "utf-8") if isinstance(string, str) else string
    return "".join(chr(b) if b < 128 and (chr(b).isalnum() or chr(b) in safe + "_.-~") else f"%{b:02X}" for b in data)


quote_from_bytes = quote


def quote_plus(string: str | bytes, safe: str = "", encoding: str | None = None) -> str:
    return quote(string, safe + " ", encoding).replace(" ", "+")


def unquote(string: str, encoding: str = "utf-8", errors: str = "replace") -> str:
    return re.sub(
        "(?:%[0-9A-Fa-f]{2})+", lambda m: bytes.fromhex(m[0].replace("%", "")).decode(encoding, errors), string
    )


def unquote_plus(string: str, encoding: str = "utf-8", errors: str = "replace") -> str:
    return unquote(string.replace("+", " "), encoding, errors)


def urlencode(query: Any, doseq: bool = False, safe: str = "", quote_via: Any = quote_plus) -> str:
    def spell(item: object) -> str:
        return quote_via(item if isinstance(item, bytes) else str(item), safe)

    return "&".join(
        f"{spell(key)}={spell(item)}"
        for key, value in (query.items() if hasattr(query, "items") else query)
        for item in (value if doseq and isinstance(value, (list, tuple, set)) else [value])
    )


def parse_qsl(qs: str, keep_blank_values: bool = False) -> list[tuple[str, str]]:
    fields = (field.partition("=") for field in qs.split("&") if field)
    return [(unquote_plus(key), unquote_plus(value)) for key, _, value in fields if value or keep_blank_values]


def parse_qs(qs: str, keep_blank_values: bool = False) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for key, value in parse_qsl(qs, keep_blank_values):
        values.setdefault(key, []).append(value)
    return values
