"""PyTorch's counter of arithmetic."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__, "use magneto profile")
