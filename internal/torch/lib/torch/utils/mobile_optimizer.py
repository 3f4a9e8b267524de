"""Passes over TorchScript for phones."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__, "Magneto does not export models")
