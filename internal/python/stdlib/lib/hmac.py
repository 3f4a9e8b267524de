"""Keyed hashes (RFC 2104)."""

from __future__ import annotations

import hashlib
from typing import Any


class HMAC:
    def __init__(self, key: bytes, msg: bytes | None = None, digestmod: Any = None) -> None:
        if not digestmod:
            raise TypeError("Missing required argument 'digestmod'.")
        blank = hashlib.new(digestmod) if isinstance(digestmod, str) else digestmod()
        self.name, self.digest_size, self.block_size = f"hmac-{blank.name}", blank.digest_size, blank.block_size
        self._inner, self._outer = blank.copy(), blank.copy()
        if len(key) > self.block_size:
            blank.update(key)
            key = blank.digest()
        for state, pad in (self._inner, 0x36), (self._outer, 0x5C):
            state.update(bytes(byte ^ pad for byte in key.ljust(self.block_size, b"\0")))
        self.update(msg or b"")

    def update(self, msg: bytes) -> None:
        self._inner.update(msg)

    def digest(self) -> bytes:
        outer = self._outer.copy()
        outer.update(self._inner.digest())
        return outer.digest()

    def hexdigest(self) -> str:
        return self.digest().hex()


new = HMAC


def digest(key: bytes, msg: bytes, digest: Any) -> bytes:
    return HMAC(key, msg, digest).digest()


def compare_digest(a: Any, b: Any) -> bool:
    """Compare digests under a fresh key, so that the time taken says nothing of where the values differ."""
    from secrets import token_bytes

    key = token_bytes(32)
    first, second = (digest(key, x.encode("ascii") if isinstance(x, str) else x, "sha256") for x in (a, b))
    return first == second
