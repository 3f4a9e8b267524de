"""The marks that a model leaves for a quantizer. Without one they pass tensors through, as they do in PyTorch."""

from _unavailable import placeholders

from torch.nn.modules.linear import Identity


class QuantStub(Identity):
    pass


class DeQuantStub(Identity):
    pass


__getattr__ = placeholders(__name__, "quantization is not implemented")
