"""Projects import this beside a fallback in plain PyTorch."""

from _unavailable import placeholders

__getattr__ = placeholders(__name__, "Magneto cannot build or load C++ or CUDA code")
