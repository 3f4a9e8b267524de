"""NumPy is not implemented. Packages that import it, but run their models without it, still work."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__, "Magneto does not implement NumPy")
