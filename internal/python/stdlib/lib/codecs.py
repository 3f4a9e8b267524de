"""Encoding and decoding by an encoding's name."""

from __future__ import annotations

import binascii
import io

from _transcoding import codec_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

BOM_UTF8 = b"\xef\xbb\xbf"
BOM = BOM_LE = BOM_UTF16 = BOM_UTF16_LE = b"\xff\xfe"
BOM_BE = BOM_UTF16_BE = b"\xfe\xff"
BOM_UTF32 = BOM_UTF32_LE = b"\xff\xfe\0\0"
BOM_UTF32_BE = b"\0\0\xfe\xff"


def _rotate(text: str) -> str:
    letters = "abcdefghijklmnopqrstuvwxyz"
    rotated = letters[13:] + letters[:13]
    return text.translate(str.maketrans(letters + letters.upper(), rotated + rotated.upper()))


def _unescape(data: Any, errors: str, escapes: str) -> str:
    """Resolve the escapes that a pattern matches, as a string literal does."""
    import re

    def resolve(found: re.Match[str]) -> str:
        try:
            return eval(f'"{found[0]}"') if found[1] else found[0]
        except SyntaxError:
            raise UnicodeDecodeError("unicodeescape", bytes(data), *found.span(), "malformed escape") from None

    return re.sub(rf"(?s)\\(?:({escapes})|.)", resolve, data if isinstance(data, str) else str(data, "latin-1"))


def _escape(text: str, errors: str) -> bytes:
    return "".join(ascii(character)[1:-1] for character in text).encode()


_UNICODE_ESCAPES = r"u\w{0,4}|U\w{0,8}"
_ALL_ESCAPES = _UNICODE_ESCAPES + r"""|x\w{0,2}|[0-7]{1,3}|N\{[\w -]*\}|[\n\\'"abfnrtv]"""

# The codecs that are written here, as functions of the subject and the name of an error handler.
_WRITTEN: dict[str, tuple[Callable[[Any, str], Any], Callable[[Any, str], Any]]] = {
    "hex": (lambda data, _: binascii.hexlify(data), lambda data, _: binascii.unhexlify(data)),
    "base64": (lambda data, _: binascii.b2a_base64(data), lambda data, _: binascii.a2b_base64(data)),
    "rot13": (lambda text, _: _rotate(text), lambda text, _: _rotate(text)),
    "unicodeescape": (_escape, lambda data, errors: _unescape(data, errors, _ALL_ESCAPES)),
    "rawunicodeescape": (
        lambda text, _: text.encode("latin-1", "backslashreplace"),
        lambda data, errors: _unescape(data, errors, _UNICODE_ESCAPES),
    ),
}
_searches: list[Callable[[str], Any]] = []
register = _searches.append


def unregister(search_function: Callable[[str], Any], /) -> None:
    _searches[:] = [search for search in _searches if search != search_function]


class CodecInfo:
    def __init__(self, encode: Any, decode: Any, *streams: Any, name: str | None = None, **more: Any) -> None:
        self.encode, self.decode, self.name = encode, decode, name


def _counting(convert: Callable[[Any, str], Any]) -> Callable[..., tuple[Any, int]]:
    return lambda subject, errors="strict": (convert(subject, errors), len(subject))


def lookup(encoding: str, /) -> CodecInfo:
    if pair := _WRITTEN.get(encoding.lower().removesuffix("_codec").replace("_", "").replace("-", "")):
        return CodecInfo(*map(_counting, pair), name=encoding)
    for search in _searches:
        if found := search(encoding.lower().replace("-", "_")):
            return found if isinstance(found, CodecInfo) else CodecInfo(*found)
    pair = lambda text, errors: str.encode(text, encoding, errors), lambda data, errors: str(data, encoding, errors)
    return CodecInfo(*map(_counting, pair), name=codec_name(encoding))


def encode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return lookup(encoding).encode(obj, errors)[0]


def decode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return lookup(encoding).decode(obj, errors)[0]


def _decoder(encoding: str) -> Callable[..., tuple[str, int]]:
    def decode_start(data: bytes, errors: str | None = None, final: bool = False) -> tuple[str, int]:
        try:
            return str(data, encoding, errors or "strict"), len(data)
        except UnicodeDecodeError as error:
            if final or error.reason not in ("unexpected end of data", "truncated data"):
                raise
            return str(data[: error.start], encoding), error.start

    return decode_start


utf_8_decode, utf_16_le_decode, utf_16_be_decode = map(_decoder, ("utf-8", "utf-16-le", "utf-16-be"))


def getreader(encoding: str) -> Callable[..., Any]:
    return lambda stream, errors="strict": io.TextIOWrapper(stream, encoding, errors, newline="")


getwriter = getreader


def open(filename: Any, mode: str = "r", encoding: str | None = None, errors: str = "strict") -> Any:
    if encoding is None:
        return io.open(filename, mode)
    return io.open(filename, mode.replace("b", ""), encoding=encoding, errors=errors, newline="")
