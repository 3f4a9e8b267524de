"""Quantization and pruning are not implemented. Models that merely mention them can be imported."""

from _unavailable import placeholders

from torch.ao import quantization as quantization

__getattr__ = placeholders(__name__, "quantization is not implemented")
