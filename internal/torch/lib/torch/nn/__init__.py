"""Neural network layers. A layer's file is read when it is first named."""

from torch.nn import modules
from torch.nn._lazy import on_demand
from torch.nn.modules.module import Module
from torch.nn.parameter import Buffer, Parameter, UninitializedBuffer, UninitializedParameter

__all__ = ["Buffer", "Module", "Parameter", "UninitializedBuffer", "UninitializedParameter"]
__all__ += modules.__all__

__getattr__ = on_demand(
    __name__,
    dict.fromkeys(modules.__all__, "modules") | {"DataParallel": "parallel"},
    ("attention", "common_types", "functional", "grad", "init", "parallel", "quantized", "utils"),
)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
