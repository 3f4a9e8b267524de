"""Random tokens from the operating system."""

from __future__ import annotations

import base64
import os
from random import SystemRandom

DEFAULT_ENTROPY = 32

choice, randbelow, randbits = SystemRandom().choice, SystemRandom().randrange, SystemRandom().getrandbits


def token_bytes(nbytes: int | None = None) -> bytes:
    return os.urandom(DEFAULT_ENTROPY if nbytes is None else nbytes)


def token_hex(nbytes: int | None = None) -> str:
    return token_bytes(nbytes).hex()


def token_urlsafe(nbytes: int | None = None) -> str:
    return base64.urlsafe_b64encode(token_bytes(nbytes)).decode().rstrip("=")
