"""What libraries use to declare how their operators are exported."""

from collections.abc import Callable
from typing import Any


def parse_args(*descriptors: str) -> Callable[[Any], Any]:
    return lambda symbolic: symbolic
