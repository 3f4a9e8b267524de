"""The older name of torch.ao.quantization."""

from torch.ao import quantization as _quantization


def __getattr__(name: str) -> object:
    return getattr(_quantization, name)
