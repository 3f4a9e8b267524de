"""Ready-made parametrizations."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn.modules.module import Module
from torch.nn.utils.parametrize import register_parametrization
from torch.nn.utils.spectral_norm import _as_matrix, _divided, _output_dim, _random_directions, _sharpen
from torch.nn.utils.weight_norm import _length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _WeightNorm(Module):
    def __init__(self, dim: int | None = 0) -> None:
        super().__init__()
        self.dim = -1 if dim is None else dim

    def forward(self, weight_g: Tensor, weight_v: Tensor) -> Tensor:
        return weight_v * (weight_g / _length(weight_v, self.dim))

    def right_inverse(self, weight: Tensor) -> tuple[Tensor, Tensor]:
        return _length(weight, self.dim), weight


def weight_norm(module: Module, name: str = "weight", dim: int | None = 0) -> Module:
    def accept_older_keys(state: dict[str, Any], prefix: str, *_: Any) -> None:
        for place, suffix in enumerate(("_g", "_v")):
            if prefix + name + suffix in state:
                state[f"{prefix}parametrizations.{name}.original{place}"] = state.pop(prefix + name + suffix)

    register_parametrization(module, name, _WeightNorm(dim), unsafe=True)
    module._register_load_state_dict_pre_hook(accept_older_keys)
    return module


class _SpectralNorm(Module):
    def __init__(self, weight: Tensor, n_power_iterations: int, dim: int, eps: float) -> None:
        super().__init__()
        self.n_power_iterations, self.dim, self.eps = n_power_iterations, dim, eps
        if weight.dim() > 1:
            for name, direction in zip(("_u", "_v"), _random_directions(_as_matrix(weight, dim), eps)):
                self.register_buffer(name, direction)
            self._iterate(weight, 15)

    def _iterate(self, weight: Tensor, rounds: int) -> None:
        _sharpen(_as_matrix(weight, self.dim), self._u, self._v, rounds, self.eps)

    def forward(self, weight: Tensor) -> Tensor:
        if weight.dim() == 1:
            return torch.nn.functional.normalize(weight, dim=0, eps=self.eps)
        if self.training:
            self._iterate(weight, self.n_power_iterations)
        return _divided(weight, self.dim, self._u, self._v)

    def right_inverse(self, value: Tensor) -> Tensor:
        return value


def spectral_norm(
    module: Module, name: str = "weight", n_power_iterations: int = 1, eps: float = 1e-12, dim: int | None = None
) -> Module:
    step = _SpectralNorm(getattr(module, name), n_power_iterations, _output_dim(module, dim), eps)
    return register_parametrization(module, name, step)


def _orthonormal(tall: Tensor) -> Tensor:
    q, r = torch.linalg.qr(tall)
    return q * r.diagonal(dim1=-2, dim2=-1).sgn().unsqueeze(-2)


class _Orthogonal(Module):
    """Maps a lower triangle to a matrix with orthonormal columns, near a fixed base."""

    def __init__(self, method: str, use_trivialization: bool) -> None:
        super().__init__()
        self.method, self.use_trivialization = method, use_trivialization
        self.register_buffer("base", None)

    def forward(self, stored: Tensor) -> Tensor:
        if stored.size(-2) < stored.size(-1):
            return self.forward(stored.mT).mT
        q = self._reflect(stored) if self.method == "householder" else self._rotate(stored)
        return q if self.base is None else self.base @ q

    def _reflect(self, tall: Tensor) -> Tensor:
        vectors = tall.tril(-1)
        q = torch.linalg.householder_product(vectors, 2 / (1 + vectors.square().sum(-2)))
        return q * tall.diagonal(dim1=-2, dim2=-1).int().unsqueeze(-2)

    def _rotate(self, tall: Tensor) -> Tensor:
        rows, columns = tall.shape[-2:]
        lower = torch.constant_pad_nd(tall.tril(), (0, rows - columns))
        skew = lower - lower.mH
        if self.method == "matrix_exp":
            return torch.matrix_exp(skew)[..., :columns]
        identity = torch.eye(rows, dtype=tall.dtype)
        return torch.linalg.solve(identity - skew / 2, identity + skew / 2)[..., :columns]

    def right_inverse(self, weight: Tensor) -> Tensor:
        rows, columns = weight.shape[-2:]
        if rows < columns:
            return self.right_inverse(weight.mT).mT
        if not self.use_trivialization:
            return self._reflections_of(weight)
        identity = torch.eye(rows, columns, dtype=weight.dtype).expand_as(weight)
        if rows > columns:
            weight = torch.cat([weight, torch.randn(*weight.shape[:-1], rows - columns, dtype=weight.dtype)], -1)
        self.base = _orthonormal(weight)
        return -identity

    def _reflections_of(self, tall: Tensor) -> Tensor:
        if self.method != "householder":
            raise NotImplementedError("Assigning to this parametrization needs use_trivialization=True.")
        vectors, scales = torch.geqrf(tall)
        diagonal = vectors.diagonal(dim1=-2, dim2=-1)
        diagonal.copy_(torch.where(scales == 0, -diagonal.sign(), diagonal.sign()))
        return vectors


def orthogonal(
    module: Module, name: str = "weight", orthogonal_map: str | None = None, *, use_trivialization: bool = True
) -> Module:
    weight = getattr(module, name, None)
    if not isinstance(weight, Tensor) or weight.dim() < 2:
        raise ValueError(f"Module '{module}' has no matrix or batch of matrices with name '{name}'")
    method = orthogonal_map or ("matrix_exp" if weight.size(-2) == weight.size(-1) else "householder")
    if method not in ("matrix_exp", "cayley", "householder"):
        raise ValueError(f'orthogonal_map has to be one of "matrix_exp", "cayley", "householder". Got: {method}')
    return register_parametrization(module, name, _Orthogonal(method, use_trivialization), unsafe=True)
