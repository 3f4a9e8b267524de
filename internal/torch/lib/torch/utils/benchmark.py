"""PyTorch's timer of statements."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__, "use timeit or magneto profile")
