"""Of quantization and pruning, only int8 weights are implemented. Models that mention the rest can be imported."""

from _unavailable import placeholders

from torch.ao import quantization as quantization

__getattr__ = placeholders(__name__, "only int8 weights are implemented")
