"""Bytes as hexadecimal or base 64 digits."""

from __future__ import annotations

from _transcoding import decode64, encode64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DIGITS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_NOISE = bytes(range(256)).translate(None, _DIGITS)


class Error(ValueError):
    pass


def _digits(data: Any) -> bytes:
    if isinstance(data, str) and not data.isascii():
        raise ValueError("string argument should contain only ASCII characters")
    return data.encode() if isinstance(data, str) else bytes(memoryview(data))


def hexlify(data: Any, *separation: Any) -> bytes:
    return memoryview(data).hex(*separation).encode()


def unhexlify(hexstr: Any, /) -> bytes:
    digits = _digits(hexstr)
    if len(digits) % 2:
        raise Error("Odd-length string")
    if digits.strip(b"0123456789abcdefABCDEF"):
        raise Error("Non-hexadecimal digit found")
    return bytes.fromhex(digits.decode())


def b2a_base64(data: Any, /, *, newline: bool = True) -> bytes:
    return encode64(data) + b"\n" * newline


def a2b_base64(data: Any, /, *, strict_mode: bool = False) -> bytes:
    given = _digits(data)
    digits = given.translate(None, _NOISE)
    padding = -len(digits) % 4
    if strict_mode and given.rstrip(b"=") != digits:
        raise Error("Only base64 data is allowed")
    if given.count(b"=") < padding or (decoded := decode64(digits + b"=" * padding)) is None:
        raise Error("Incorrect padding")
    return decoded


def crc32(data: Any, crc: int = 0, /) -> int:
    import zlib

    return zlib.crc32(data, crc)


b2a_hex, a2b_hex = hexlify, unhexlify
