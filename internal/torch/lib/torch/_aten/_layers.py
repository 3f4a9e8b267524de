"""ATen's forms of the operators behind layers."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._aten import ADAPTERS, adapter
from torch._C import _nn, _operator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

_convolve, _batch_norm = _operator("convolution"), _operator("native_batch_norm")


@adapter
def _convolution(*args: Any) -> Any:
    """The last arguments only choose among cuDNN's kernels."""
    return _convolve(*args[:9])


@adapter
def _convolution_mode(input: Tensor, weight: Tensor, *rest: Any) -> Any:
    return (torch.conv1d, torch.conv2d, torch.conv3d)[weight.dim() - 3](input, weight, *rest)


@adapter
def _softmax(self: Tensor, dim: int, half_to_float: bool) -> Tensor:
    return self.softmax(dim, torch.float32 if half_to_float else None)


@adapter
def _log_softmax(self: Tensor, dim: int, half_to_float: bool) -> Tensor:
    return self.log_softmax(dim, torch.float32 if half_to_float else None)


@adapter
def _safe_softmax(self: Tensor, dim: int, dtype: Any = None) -> Tensor:
    return self.softmax(dim, dtype).masked_fill((self == -torch.inf).all(dim, keepdim=True), 0)


@adapter
def native_dropout(input: Tensor, p: float, train: bool | None) -> tuple[Tensor, Tensor]:
    scale = torch.dropout(torch.ones_like(input), p, train is not False)
    return input * scale, scale != 0


@adapter
def _native_batch_norm_legit(input: Tensor, weight: Any, bias: Any, *rest: Any) -> Any:
    """One overload lacks the running statistics."""
    return _batch_norm(input, weight, bias, *(rest if len(rest) == 5 else (None, None, *rest)))


@adapter
def _native_batch_norm_legit_no_training(input: Tensor, weight: Any, bias: Any, mean: Any, var: Any, *rest: Any) -> Any:
    return _batch_norm(input, weight, bias, mean, var, False, *rest)


@adapter
def _native_batch_norm_legit_functional(input: Tensor, weight: Any, bias: Any, mean: Any, var: Any, *rest: Any) -> Any:
    mean, var = mean.clone(), var.clone()
    return *_batch_norm(input, weight, bias, mean, var, *rest), mean, var


@adapter
def _trilinear(a: Tensor, b: Tensor, c: Tensor, *dims: Any) -> Any:
    """Multiplies three tensors and sums. The lists say which dimensions each lacks, and which are summed."""
    rank = a.dim() + len(dims[0])
    *inputs, output = ("".join(chr(ord("a") + d) for d in range(rank) if d not in lacking) for lacking in dims[:4])
    return torch.einsum(",".join(inputs) + "->" + output, a, b, c)


@adapter
def norm_except_dim(v: Tensor, pow: int = 2, dim: int = 0) -> Tensor:
    if dim == -1:
        return v.norm(pow)
    others = [d for d in range(v.dim()) if d != dim % v.dim()]
    return v.norm(pow, others, keepdim=True) if others else v.abs()


@adapter
def _weight_norm_interface(v: Tensor, g: Tensor, dim: int = 0) -> tuple[Tensor, Tensor]:
    norm = norm_except_dim(v, 2, dim)
    return v * (g / norm), norm


@adapter
def _weight_norm(v: Tensor, g: Tensor, dim: int = 0) -> Any:
    return _weight_norm_interface(v, g, dim)[0]


@adapter
def embedding_bag(
    weight: Tensor,
    indices: Tensor,
    offsets: Tensor,
    scale_grad_by_freq: bool = False,
    mode: int = 0,
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> tuple[Tensor, None, None, None]:
    """The other results are only for ATen's backward."""
    options = scale_grad_by_freq, ("sum", "mean", "max")[mode], sparse, per_sample_weights, include_last_offset
    padding = None if padding_idx == -1 else padding_idx
    return torch.nn.functional.embedding_bag(indices, weight, offsets, None, 2, *options, padding), None, None, None


ADAPTERS["_embedding_bag"] = ADAPTERS["_embedding_bag_forward_only"] = embedding_bag


@adapter
def _scaled_dot_product_flash_attention_for_cpu(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    attn_mask: Any = None,
    **scale: Any,
) -> tuple[Tensor, None]:
    grouped = q.size(-3) != k.size(-3)
    return _nn.scaled_dot_product_attention(q, k, v, attn_mask, dropout_p, is_causal, enable_gqa=grouped, **scale), None


def _padding(mode: str) -> Callable[[Tensor, Sequence[int]], Any]:
    return lambda self, padding: _nn.pad(self, padding, mode)


def _upsampling(mode: str, antialias: bool = False) -> Callable[..., Tensor]:
    """The factors come as a list in place of the size, or one by one beside it."""

    def upsample(input: Tensor, size: Sequence[int] | None, *rest: Any) -> Any:
        align_corners, factors = (False, rest) if mode.startswith("nearest") else (rest[0], rest[1:])
        if size is None:
            corners = None if mode.startswith("nearest") else align_corners
            return torch.nn.functional.interpolate(input, None, factors[0], mode, corners, None, antialias)
        given = len(factors) == len(size) and all(isinstance(factor, float) for factor in factors)
        return _nn._resample(input, size, factors if given else None, mode, align_corners, antialias)

    return upsample


for _rank, _linear in enumerate(("linear", "bilinear", "trilinear"), 1):
    ADAPTERS[f"reflection_pad{_rank}d"] = _padding("reflect")
    ADAPTERS[f"replication_pad{_rank}d"] = _padding("replicate")
    ADAPTERS[f"upsample_nearest{_rank}d"] = _upsampling("nearest")
    ADAPTERS[f"_upsample_nearest_exact{_rank}d"] = _upsampling("nearest-exact")
    ADAPTERS[f"upsample_{_linear}{_rank}d"] = _upsampling(_linear)

ADAPTERS.update(
    _pad_circular=_padding("circular"),
    upsample_bicubic2d=_upsampling("bicubic"),
    _upsample_bicubic2d_aa=_upsampling("bicubic", antialias=True),
    _upsample_bilinear2d_aa=_upsampling("bilinear", antialias=True),
    max_unpool2d=_nn._max_unpool,
    max_unpool3d=lambda self, indices, size, stride, padding: _nn._max_unpool(self, indices, size),
    fractional_max_pool2d=_nn._fractional_max_pool,
    fractional_max_pool3d=_nn._fractional_max_pool,
)
