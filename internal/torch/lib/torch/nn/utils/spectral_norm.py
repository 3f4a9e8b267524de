"""Spectral normalisation: a weight is divided by a running estimate of its largest singular value."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn.functional import normalize
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter
from torch.nn.utils.weight_norm import _hook_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _output_dim(module: Module, dim: int | None) -> int:
    return int(getattr(module, "transposed", False)) if dim is None else dim


def _as_matrix(weight: Tensor, dim: int) -> Tensor:
    return weight.movedim(dim, 0).reshape(weight.size(dim), -1)


def _random_directions(matrix: Tensor, eps: float) -> list[Tensor]:
    return [normalize(matrix.new_empty(size).normal_(), dim=0, eps=eps) for size in matrix.shape]


def _sharpen(matrix: Tensor, first: Tensor, second: Tensor, rounds: int, eps: float) -> None:
    """Moves two vectors towards the leading singular vectors, by the power method."""
    with torch.no_grad():
        for _ in range(rounds):
            first.copy_(normalize(matrix @ second, dim=0, eps=eps))
            second.copy_(normalize(matrix.T @ first, dim=0, eps=eps))


def _divided(weight: Tensor, dim: int, u: Tensor, v: Tensor) -> Tensor:
    # Copies, since another call may move the vectors before the backward pass.
    return weight / u.clone().dot(_as_matrix(weight, dim) @ v.clone())


class SpectralNorm:
    """The hook that computes `name` from `name_orig`, `name_u` and `name_v` before each call."""

    def __init__(self, name: str = "weight", n_power_iterations: int = 1, dim: int = 0, eps: float = 1e-12) -> None:
        if n_power_iterations <= 0:
            raise ValueError(f"Expected n_power_iterations to be positive, but got {n_power_iterations}")
        self.name, self.n_power_iterations, self.dim, self.eps = name, n_power_iterations, dim, eps

    def compute_weight(self, module: Module, do_power_iteration: bool) -> Tensor:
        weight, u, v = (getattr(module, self.name + suffix) for suffix in ("_orig", "_u", "_v"))
        if do_power_iteration:
            _sharpen(_as_matrix(weight, self.dim).T, v, u, self.n_power_iterations, self.eps)
        return _divided(weight, self.dim, u, v)

    def __call__(self, module: Module, inputs: Any) -> None:
        setattr(module, self.name, self.compute_weight(module, module.training))

    def mark_version(self, module: Module, state: Any, prefix: str, metadata: dict[str, Any]) -> None:
        """Without this mark, PyTorch reads a state_dict in an older layout."""
        metadata.setdefault("spectral_norm", {})[self.name + ".version"] = 1


def spectral_norm(
    module: Module, name: str = "weight", n_power_iterations: int = 1, eps: float = 1e-12, dim: int | None = None
) -> Module:
    if _hook_keys(module, SpectralNorm, name):
        raise RuntimeError(f"Cannot register two spectral_norm hooks on the same parameter {name}")
    hook, weight = SpectralNorm(name, n_power_iterations, _output_dim(module, dim), eps), module.get_parameter(name)
    delattr(module, name)
    module.register_parameter(name + "_orig", weight)
    for suffix, direction in zip(("_u", "_v"), _random_directions(_as_matrix(weight, hook.dim), eps)):
        module.register_buffer(name + suffix, direction)
    setattr(module, name, weight.detach())
    module.register_forward_pre_hook(hook)
    module.register_state_dict_post_hook(hook.mark_version)
    return module


def remove_spectral_norm(module: Module, name: str = "weight") -> Module:
    keys = _hook_keys(module, SpectralNorm, name)
    if not keys:
        raise ValueError(f"spectral_norm of {name!r} not found in {module}")
    weight = module._forward_pre_hooks.pop(keys[0]).compute_weight(module, False)
    for suffix in ("", "_orig", "_u", "_v"):
        delattr(module, name + suffix)
    module.register_parameter(name, Parameter(weight.detach()))
    return module
