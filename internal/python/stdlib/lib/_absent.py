"""The body of every standard module that can be imported but not used."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__)
