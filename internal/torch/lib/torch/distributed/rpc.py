"""Calls between processes. Programs import this whether or not they use it."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__, "only data parallelism is implemented")
