"""Weight normalisation: a weight is learned as a length and a direction."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _length(weight: Tensor, dim: int) -> Tensor:
    """One norm for each index along dim, or one for the whole weight if dim is -1."""
    if dim == -1:
        return torch.linalg.vector_norm(weight)
    others = [other for other in range(weight.dim()) if other != dim % weight.dim()]
    return torch.linalg.vector_norm(weight, 2, others, keepdim=True) if others else weight.abs()


class WeightNorm:
    """The hook that computes `name` from `name_g` and `name_v` before each call."""

    def __init__(self, name: str, dim: int | None) -> None:
        self.name, self.dim = name, -1 if dim is None else dim

    def compute_weight(self, module: Module) -> Tensor:
        direction = getattr(module, self.name + "_v")
        return direction * (getattr(module, self.name + "_g") / _length(direction, self.dim))

    def __call__(self, module: Module, inputs: Any) -> None:
        setattr(module, self.name, self.compute_weight(module))


def _hook_keys(module: Module, kind: type[Any], name: str) -> list[int]:
    hooks = module._forward_pre_hooks.items()
    return [key for key, hook in hooks if isinstance(hook, kind) and hook.name == name]


def weight_norm(module: Module, name: str = "weight", dim: int | None = 0) -> Module:
    if _hook_keys(module, WeightNorm, name):
        raise RuntimeError(f"Cannot register two weight_norm hooks on the same parameter {name}")
    hook, weight = WeightNorm(name, dim), getattr(module, name).detach()
    delattr(module, name)
    module.register_parameter(name + "_g", Parameter(_length(weight, hook.dim)))
    module.register_parameter(name + "_v", Parameter(weight))
    module.register_forward_pre_hook(hook)
    hook(module, ())
    return module


def remove_weight_norm(module: Module, name: str = "weight") -> Module:
    keys = _hook_keys(module, WeightNorm, name)
    if not keys:
        raise ValueError(f"weight_norm of {name!r} not found in {module}")
    weight = module._forward_pre_hooks.pop(keys[0]).compute_weight(module)
    for suffix in ("", "_g", "_v"):
        delattr(module, name + suffix)
    module.register_parameter(name, Parameter(weight.detach()))
    return module
