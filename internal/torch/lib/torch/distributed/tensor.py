"""DTensor is not implemented."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__, "Magneto has no DTensor")
