"""Tokens and choices from the system's source of randomness."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


def token_bytes(nbytes: int | None = None) -> bytes:
    return os.urandom(32 if nbytes is None else nbytes)


def token_hex(nbytes: int | None = None) -> str:
    return token_bytes(nbytes).hex()


def token_urlsafe(nbytes: int | None = None) -> str:
    from base64 import urlsafe_b64encode

    return urlsafe_b64encode(token_bytes(nbytes)).decode().rstrip("=")


def randbits(k: int) -> int:
    return int.from_bytes(os.urandom((k + 7) // 8)) >> (-k % 8)


def randbelow(exclusive_upper_bound: int) -> int:
    if exclusive_upper_bound <= 0:
        raise ValueError("Upper bound must be positive.")
    while (drawn := randbits(exclusive_upper_bound.bit_length())) >= exclusive_upper_bound:
        pass
    return drawn


def choice(seq: Sequence[Any]) -> Any:
    return seq[randbelow(len(seq))]
