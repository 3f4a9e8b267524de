"""The decoder, under the module name that programs also import it from."""

from . import JSONDecodeError, JSONDecoder

__all__ = ["JSONDecodeError", "JSONDecoder"]
