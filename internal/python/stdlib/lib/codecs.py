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


# The codecs that do not go between str and bytes.
_TRANSFORMS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "hex": (binascii.hexlify, binascii.unhexlify),
    "base64": (binascii.b2a_base64, binascii.a2b_base64),
    "rot13": (_rotate, _rotate),
}


def _transform(encoding: str) -> Any:
    return _TRANSFORMS.get(encoding.lower().removesuffix("_codec").replace("_", "").replace("-", ""))


def encode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    pair = _transform(encoding)
    return pair[0](obj) if pair else str.encode(obj, encoding, errors)


def decode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    pair = _transform(encoding)
    return pair[1](obj) if pair else str(obj.encode() if isinstance(obj, str) else obj, encoding, errors)


class CodecInfo:
    def __init__(self, encoding: str) -> None:
        self.name, self._encoding = encoding if _transform(encoding) else codec_name(encoding), encoding

    def encode(self, text: Any, errors: str = "strict", /) -> tuple[Any, int]:
        return encode(text, self._encoding, errors), len(text)

    def decode(self, data: Any, errors: str = "strict", /) -> tuple[Any, int]:
        return decode(data, self._encoding, errors), len(data)


lookup = CodecInfo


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
