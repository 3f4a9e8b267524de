"""Not implemented: see the package."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__, "Magneto does not implement Pillow")
