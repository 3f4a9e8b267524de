"""Pillow is not implemented. Packages that import it, but run their models without it, still work."""

from _unavailable import placeholders

# The release whose names packages should ask for.
__version__ = "11.0.0"

__getattr__ = placeholders(__name__, "Magneto does not implement Pillow")
