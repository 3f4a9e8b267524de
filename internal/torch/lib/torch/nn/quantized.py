"""What a model that is ready for quantization uses before it is quantized."""

from collections.abc import Sequence

from _unavailable import placeholders

import torch
from torch import Tensor
from torch.nn.modules.module import Module


class FloatFunctional(Module):
    """Arithmetic as a module's methods, where a quantizer could observe it."""

    add = add_scalar = staticmethod(torch.add)
    mul = mul_scalar = staticmethod(torch.mul)
    matmul = staticmethod(torch.matmul)

    def cat(self, x: Sequence[Tensor], dim: int = 0) -> Tensor:
        return torch.cat(x, dim)

    def add_relu(self, x: Tensor, y: Tensor) -> Tensor:
        return (x + y).relu()


__getattr__ = placeholders(__name__, "quantization is not implemented")
