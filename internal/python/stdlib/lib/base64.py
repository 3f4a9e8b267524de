"""Bytes as digits in base 16, 32, 64 or 85."""

from __future__ import annotations

import binascii

from _transcoding import decode32, encode32, encode64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BASE85 = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
_digits = vars(binascii)["_digits"]


def b64encode(s: Any, altchars: bytes | None = None) -> bytes:
    return encode64(s).translate(bytes.maketrans(b"+/", altchars or b"+/"))


def b64decode(s: Any, altchars: Any = None, validate: bool = False) -> bytes:
    digits = _digits(s).translate(bytes.maketrans(_digits(altchars or b"+/"), b"+/"))
    return binascii.a2b_base64(digits, strict_mode=validate)


def urlsafe_b64encode(s: Any) -> bytes:
    return b64encode(s, b"-_")


def urlsafe_b64decode(s: Any) -> bytes:
    return b64decode(s, b"-_")


def encodebytes(s: Any) -> bytes:
    digits = encode64(s)
    return b"".join(digits[start : start + 76] + b"\n" for start in range(0, len(digits), 76))


def b32decode(s: Any, casefold: bool = False) -> bytes:
    if (data := decode32(_digits(s).upper() if casefold else _digits(s))) is None:
        raise binascii.Error("Incorrect padding" if len(s) % 8 else "Non-base32 digit found")
    return data


def b16encode(s: Any) -> bytes:
    return binascii.hexlify(s).upper()


def b16decode(s: Any, casefold: bool = False) -> bytes:
    if not casefold and s != s.upper():
        raise binascii.Error("Non-base16 digit found")
    return binascii.unhexlify(s)


def b85encode(b: Any, pad: bool = False) -> bytes:
    padding = -len(b) % 4
    data = bytes(b) + bytes(padding)
    words = (int.from_bytes(data[start : start + 4]) for start in range(0, len(data), 4))
    digits = bytes(_BASE85[word // 85**place % 85] for word in words for place in range(4, -1, -1))
    return digits if pad else digits[: len(digits) - padding]


def b85decode(b: Any) -> bytes:
    padding = -len(b) % 5
    data, word = bytearray(), 0
    for position, digit in enumerate(_digits(b) + b"~" * padding):
        if digit not in _BASE85:
            raise ValueError(f"bad base85 character at position {position}")
        word = word * 85 + _BASE85.index(digit)
        if position % 5 == 4:
            data += word.to_bytes(4)
            word = 0
    return bytes(data[: len(data) - padding])


standard_b64encode, standard_b64decode, decodebytes, b32encode = b64encode, b64decode, b64decode, encode32
