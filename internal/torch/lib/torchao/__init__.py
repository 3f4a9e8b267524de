"""Of torchao, the call that stores a model's weights as int8."""

from _unavailable import placeholders

from torchao import quantization as quantization
from torchao.quantization import quantize_ as quantize_

__getattr__ = placeholders(__name__, "only int8 weights are implemented")
