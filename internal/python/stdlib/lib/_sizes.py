"""sys.getsizeof. Go does not say what one object takes, so this is an estimate."""

from typing import Any

_HEADER = 48
_BYTES_PER_ITEM = ((bytes, bytearray), 1), ((list, tuple), 16), ((dict, set, frozenset), 48)


def getsizeof(object: Any, default: int = 0) -> int:
    if measure := getattr(type(object), "__sizeof__", None):
        return _HEADER + measure(object)
    if isinstance(object, str):
        return _HEADER + len(object.encode(errors="surrogatepass"))
    return _HEADER + sum(size * len(object) for kinds, size in _BYTES_PER_ITEM if isinstance(object, kinds))
