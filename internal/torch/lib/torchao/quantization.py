"""torchao's spelling of torch.ao.quantization.quantize_weights."""

from __future__ import annotations

from _unavailable import placeholders
from torch.ao.quantization import quantize_weights
from torch.nn.modules.linear import Linear, NonDynamicallyQuantizableLinear

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from torch.nn.modules.module import Module


class PerRow:
    """One scale for each output channel."""


class Int8WeightOnlyConfig:
    def __init__(
        self,
        group_size: int | None = None,
        granularity: object = None,
        set_inductor_config: bool = True,
        version: int = 2,
    ) -> None:
        if group_size is not None or not (granularity is None or isinstance(granularity, PerRow)):
            raise NotImplementedError("int8 weights have one scale for each row: groups are not implemented")


int8_weight_only = Int8WeightOnlyConfig


def _is_linear(layer: Module, name: str) -> bool:
    plain = "weight" in layer._parameters and not isinstance(layer, NonDynamicallyQuantizableLinear)
    return isinstance(layer, Linear) and plain


def quantize_(
    model: Module, config: object, filter_fn: Callable[[Module, str], bool] | None = None, device: object = None
) -> None:
    """Stores the weights of every Linear, or of the layers that filter_fn(layer, name) chooses, as int8."""
    if not isinstance(config, Int8WeightOnlyConfig):
        raise NotImplementedError(f"quantize_ is implemented for an Int8WeightOnlyConfig(), not for {config!r}")
    quantize_weights(model if device is None else model.to(device), filter_fn or _is_linear)


__getattr__ = placeholders(__name__, "only int8 weights are implemented")
