"""Unique identifiers, random or made from a name."""

from __future__ import annotations

import builtins
import hashlib
import os
from functools import total_ordering

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


@total_ordering
class UUID:
    def __init__(self, hex: str | None = None, bytes: Any = None, *, int: Any = None, version: Any = None) -> None:
        if [hex, bytes, int].count(None) != 2:
            raise TypeError("one of the hex, bytes or int arguments must be given")
        if hex is not None:
            if len(hex := hex.removeprefix("urn:uuid:").strip("{}").replace("-", "")) != 32:
                raise ValueError("badly formed hexadecimal UUID string")
            int = builtins.int(hex, 16)
        elif bytes is not None:
            if len(bytes) != 16:
                raise ValueError("bytes is not a 16-char string")
            int = builtins.int.from_bytes(bytes)
        if version is not None:
            int = int & ~(0xF << 76 | 3 << 62) | version << 76 | 2 << 62
        self.int, self.hex, self.bytes, self.version = int, f"{int:032x}", int.to_bytes(16), int >> 76 & 0xF

    def __str__(self) -> str:
        return "-".join(self.hex[start:end] for start, end in ((0, 8), (8, 12), (12, 16), (16, 20), (20, 32)))

    def __repr__(self) -> str:
        return f"UUID('{self}')"

    def __eq__(self, other: object) -> Any:
        return self.int == other.int if isinstance(other, UUID) else NotImplemented

    def __lt__(self, other: object) -> Any:
        return self.int < other.int if isinstance(other, UUID) else NotImplemented

    def __hash__(self) -> builtins.int:
        return hash(self.int)

    def __int__(self) -> builtins.int:
        return self.int


NAMESPACE_DNS, NAMESPACE_URL, NAMESPACE_OID = (UUID(f"6ba7b81{n}-9dad-11d1-80b4-00c04fd430c8") for n in range(3))


def uuid4() -> UUID:
    return UUID(bytes=os.urandom(16), version=4)


def uuid3(namespace: UUID, name: str | bytes) -> UUID:
    return UUID(bytes=hashlib.md5(namespace.bytes + os.fsencode(name)).digest(), version=3)


def uuid5(namespace: UUID, name: str | bytes) -> UUID:
    return UUID(bytes=hashlib.sha1(namespace.bytes + os.fsencode(name)).digest()[:16], version=5)
