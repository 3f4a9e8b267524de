"""Weights in int8, and the marks that a model leaves for PyTorch's quantizers, which pass tensors through."""

from __future__ import annotations

from _unavailable import placeholders

from torch._C import _release_memory
from torch.nn.modules.linear import Identity, Linear
from torch.nn.modules.module import Module
from torch.nn.modules.sparse import Embedding
from torch.nn.parameter import Parameter, is_lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class QuantStub(Identity):
    pass


class DeQuantStub(Identity):
    pass


def _is_ordinary(layer: Module, name: str) -> bool:
    plain = "weight" in layer._parameters and getattr(layer, "max_norm", None) is None
    return isinstance(layer, (Linear, Embedding)) and plain


def _check(name: str, layer: Module) -> None:
    weight: Any = layer._parameters.get("weight")
    if weight is None:
        reason = "it has no parameter called weight"
    elif is_lazy(weight):
        reason = "its weight has no values before its first call"
    elif weight.dim() != 2 or not weight.is_floating_point():
        reason = f"its weight is not a matrix of floats, but {weight.dtype} of shape {list(weight.shape)}"
    elif type(weight) is not Parameter and not hasattr(weight, "_int8_parts"):
        reason = f"its weight is a {type(weight).__name__}"
    elif getattr(layer, "max_norm", None) is not None:
        reason = "max_norm rewrites its weight"
    else:
        return
    raise ValueError(f"cannot quantize {name or 'the model'} ({type(layer).__name__}): {reason}")


def quantize_weights(model: Module, filter_fn: Callable[[Module, str], bool] | None = None) -> Module:
    """Stores the weights of every Linear and Embedding as int8, in place. Activations stay floats.

    filter_fn(layer, name) chooses other layers. Tied weights stay tied. If one is refused, nothing changes.
    """
    from torch.ao._int8 import Int8Weight, rounded

    if not isinstance(model, Module):
        raise TypeError(f"only a torch.nn.Module can be quantized, not {type(model).__name__!r}")
    chosen = {name: layer for name, layer in model.named_modules() if (filter_fn or _is_ordinary)(layer, name)}
    for name, layer in chosen.items():
        _check(name, layer)

    # Parameters are tied by being one object, or by showing the same memory.
    holders: dict[Any, list[tuple[Module, Any]]] = {}
    for layer in model.modules():
        for weight in layer.parameters(recurse=False):
            if type(weight) is Parameter and weight.dim() == 2 and weight.numel() > 0:
                holders.setdefault((weight.data_ptr(), weight.shape, weight.stride()), []).append((layer, weight))

    wanted = {id(layer.weight) for layer in chosen.values()}
    for tied in holders.values():
        weights = {id(weight): weight for _, weight in tied}
        if not wanted.isdisjoint(weights):
            parts = rounded(tied[0][1], is_table=any(isinstance(layer, Embedding) for layer, _ in tied))
            for weight in weights.values():
                Int8Weight._take_over(weight, parts)
    _release_memory()
    return model


__getattr__ = placeholders(__name__, "activations cannot be quantized; quantize_weights stores weights as int8")
