"""Exchange of memory with other frameworks."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__, "no other framework runs in Magneto's process")
