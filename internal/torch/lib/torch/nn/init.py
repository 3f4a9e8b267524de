"""Initial values for parameters. Each function fills its tensor in place, outside autograd, and returns it."""

from __future__ import annotations

import math
from _thread import get_ident

import torch
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    type Generator = torch.Generator | None

_GAINS = {"linear": 1, "sigmoid": 1, "tanh": 5 / 3, "relu": math.sqrt(2), "selu": 3 / 4}
_GAINS.update({f"{kind}{rank}d": 1 for kind in ("conv", "conv_transpose") for rank in (1, 2, 3)})


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    if nonlinearity in _GAINS:
        return _GAINS[nonlinearity]
    if nonlinearity != "leaky_relu":
        raise ValueError(f"Unsupported nonlinearity {nonlinearity}")
    slope = 0.01 if param is None else param
    if isinstance(slope, bool) or not isinstance(slope, (int, float)):
        raise ValueError(f"negative_slope {param} not a valid number")
    return math.sqrt(2 / (1 + slope**2))


# The threads that are inside nn.utils.skip_init.
_skipping: list[int] = []


def _is_skipped() -> bool:
    return bool(_skipping) and get_ident() in _skipping


def uniform_(tensor: Tensor, a: float = 0.0, b: float = 1.0, generator: Generator = None) -> Tensor:
    if not _is_skipped():
        tensor.detach().uniform_(a, b, generator=generator)
    return tensor


def normal_(tensor: Tensor, mean: float = 0.0, std: float = 1.0, generator: Generator = None) -> Tensor:
    if not _is_skipped():
        tensor.detach().normal_(mean, std, generator=generator)
    return tensor


def trunc_normal_(
    tensor: Tensor, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0, generator: Generator = None
) -> Tensor:
    """Samples by rejection. Each round draws for every element, as PyTorch does, so that seeds agree."""
    mass = (math.erf((b - mean) / std / math.sqrt(2)) - math.erf((a - mean) / std / math.sqrt(2))) / 2
    peak = (min(max(mean, a), b) - mean) / std

    def propose() -> tuple[Tensor, Tensor]:
        draw = torch.empty_like(tensor)
        if mass > 0.3:
            normal_(draw, mean, std, generator)
            return draw, (draw < a) | (draw > b)
        score = (uniform_(draw, a, b, generator) - mean) / std
        return draw, uniform_(torch.empty_like(draw), generator=generator).log() > (peak**2 - score**2) / 2

    values, rejected = propose()
    while rejected.any():
        fresh, rejected_again = propose()
        values, rejected = torch.where(rejected, fresh, values), rejected & rejected_again
    tensor.detach().copy_(values)
    return tensor


def constant_(tensor: Tensor, val: float) -> Tensor:
    tensor.detach().fill_(val)
    return tensor


def ones_(tensor: Tensor) -> Tensor:
    return constant_(tensor, 1)


def zeros_(tensor: Tensor) -> Tensor:
    return constant_(tensor, 0)


def eye_(tensor: Tensor) -> Tensor:
    if tensor.dim() != 2:
        raise ValueError("Only tensors with 2 dimensions are supported")
    zeros_(tensor).detach().diagonal().fill_(1)
    return tensor


def dirac_(tensor: Tensor, groups: int = 1) -> Tensor:
    """Makes a convolution pass its channels through."""
    if tensor.dim() not in (3, 4, 5):
        raise ValueError("Only tensors with 3, 4, or 5 dimensions are supported")
    if tensor.size(0) % groups:
        raise ValueError("dim 0 must be divisible by groups")
    centre = zeros_(tensor).detach()
    while centre.dim() > 2:
        centre = centre.select(-1, centre.size(-1) // 2)
    for group in centre.chunk(groups):
        eye_(group)
    return tensor


def _calculate_fan_in_and_fan_out(tensor: Tensor) -> tuple[int, int]:
    if tensor.dim() < 2:
        raise ValueError("Fan in and fan out can not be computed for tensor with fewer than 2 dimensions")
    window = math.prod(tensor.shape[2:])
    return tensor.size(1) * window, tensor.size(0) * window


def _calculate_correct_fan(tensor: Tensor, mode: str) -> int:
    modes = ["fan_in", "fan_out"]
    if mode.lower() not in modes:
        raise ValueError(f"Mode {mode} not supported, please use one of {modes}")
    return _calculate_fan_in_and_fan_out(tensor)[modes.index(mode.lower())]


def _xavier_std(tensor: Tensor, gain: float) -> float:
    return gain * math.sqrt(2 / sum(_calculate_fan_in_and_fan_out(tensor)))


def _kaiming_std(tensor: Tensor, a: float, mode: str, nonlinearity: str) -> float:
    if tensor.numel() == 0:
        return 0
    return calculate_gain(nonlinearity, a) / math.sqrt(_calculate_correct_fan(tensor, mode))


def _uniform_with_std(tensor: Tensor, std: float, generator: Generator) -> Tensor:
    bound = math.sqrt(3) * std
    return uniform_(tensor, -bound, bound, generator)


def xavier_uniform_(tensor: Tensor, gain: float = 1.0, generator: Generator = None) -> Tensor:
    return _uniform_with_std(tensor, _xavier_std(tensor, gain), generator)


def xavier_normal_(tensor: Tensor, gain: float = 1.0, generator: Generator = None) -> Tensor:
    return normal_(tensor, 0, _xavier_std(tensor, gain), generator)


def kaiming_uniform_(
    tensor: Tensor, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu", generator: Generator = None
) -> Tensor:
    return _uniform_with_std(tensor, _kaiming_std(tensor, a, mode, nonlinearity), generator)


def kaiming_normal_(
    tensor: Tensor, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu", generator: Generator = None
) -> Tensor:
    return normal_(tensor, 0, _kaiming_std(tensor, a, mode, nonlinearity), generator)


def orthogonal_(tensor: Tensor, gain: float = 1, generator: Generator = None) -> Tensor:
    if tensor.dim() < 2:
        raise ValueError("Only tensors with 2 or more dimensions are supported")
    if tensor.numel() == 0:
        return tensor
    noise = normal_(tensor.new_empty(tensor.size(0), tensor[0].numel()), generator=generator)
    tall = noise.size(0) >= noise.size(1)
    basis = _orthonormal_rows(noise.t() if tall else noise)
    tensor.detach().copy_((basis.t() if tall else basis).reshape(tensor.shape) * gain)
    return tensor


def _orthonormal_rows(matrix: Tensor) -> Tensor:
    """Modified Gram-Schmidt, in float64. It gives the Q of the QR decomposition whose R has a positive diagonal."""
    rows = matrix.to(torch.float64).clone(memory_format=torch.contiguous_format)
    for row in rows:
        unit = row / row.dot(row).sqrt()
        rows -= torch.outer(rows.mv(unit), unit)
        row.copy_(unit)
    return rows


def sparse_(tensor: Tensor, sparsity: float, std: float = 0.01, generator: Generator = None) -> Tensor:
    if tensor.dim() != 2:
        raise ValueError("Only tensors with 2 dimensions are supported")
    rows = tensor.size(0)
    for column in normal_(tensor, 0, std, generator).detach().t():
        column[torch.randperm(rows)[: math.ceil(sparsity * rows)]] = 0
    return tensor


def _default_(weight: Tensor, bias: Tensor | None) -> None:
    """What linear layers and convolutions start with."""
    kaiming_uniform_(weight, a=math.sqrt(5))
    if bias is not None:
        fan_in, _ = _calculate_fan_in_and_fan_out(weight)
        bound = 1 / math.sqrt(fan_in) if fan_in else 0
        uniform_(bias, -bound, bound)


# Older programs leave the underscore out.
uniform, normal, constant, eye = uniform_, normal_, constant_, eye_
dirac, orthogonal, sparse = dirac_, orthogonal_, sparse_
xavier_uniform, xavier_normal = xavier_uniform_, xavier_normal_
kaiming_uniform, kaiming_normal = kaiming_uniform_, kaiming_normal_
