"""Multi-head attention with its projections."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C import _nn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def multi_head_attention_forward(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    embed_dim_to_check: int,
    num_heads: int,
    in_proj_weight: Tensor | None,
    in_proj_bias: Tensor | None,
    bias_k: Tensor | None,
    bias_v: Tensor | None,
    add_zero_attn: bool,
    dropout_p: float,
    out_proj_weight: Tensor,
    out_proj_bias: Tensor | None,
    training: bool = True,
    key_padding_mask: Tensor | None = None,
    need_weights: bool = True,
    attn_mask: Tensor | None = None,
    use_separate_proj_weight: bool = False,
    q_proj_weight: Tensor | None = None,
    k_proj_weight: Tensor | None = None,
    v_proj_weight: Tensor | None = None,
    static_k: Tensor | None = None,
    static_v: Tensor | None = None,
    average_attn_weights: bool = True,
    is_causal: bool = False,
) -> tuple[Tensor, Tensor | None]:
    """Inputs are [length, batch, features] or [length, features]. Inside, they are [batch, heads, length, features]."""
    _check_inputs(query, key, value, embed_dim_to_check, num_heads)
    if is_causal and attn_mask is None:
        raise RuntimeError("Need attn_mask if specifying the is_causal hint.")
    batched = query.dim() == 3
    separate = (q_proj_weight, k_proj_weight, v_proj_weight) if use_separate_proj_weight else None
    projected = _project((query, key, value), batched, in_proj_weight, separate, in_proj_bias)
    q, k, v = (x.unflatten(-1, (num_heads, -1)).transpose(1, 2) for x in projected)

    k = k if static_k is None else static_k.unflatten(0, (-1, num_heads))
    v = v if static_v is None else static_v.unflatten(0, (-1, num_heads))
    is_causal = is_causal and key_padding_mask is None and not need_weights
    mask = _merge_masks(None if is_causal else attn_mask, key_padding_mask, q, k)
    if bias_k is not None and bias_v is not None:
        k, v, mask = _append_position(k, v, mask, bias_k, bias_v)
    if add_zero_attn:
        zeros = k.new_zeros(embed_dim_to_check)
        k, v, mask = _append_position(k, v, mask, zeros, zeros)

    dropout_p = dropout_p if training else 0.0
    weights = None
    if need_weights:
        weights = torch.dropout(_scores(q * q.size(-1) ** -0.5, k, mask).softmax(-1), dropout_p, True)
        attended = weights @ v
        weights = weights.mean(1) if average_attn_weights else weights
        weights = weights if batched else weights.squeeze(0)
    else:
        attended = _nn.scaled_dot_product_attention(q, k, v, mask, dropout_p, is_causal)
    output = _nn.linear(attended.permute(2, 0, 1, 3).flatten(2), out_proj_weight, out_proj_bias)
    return output if batched else output.squeeze(1), weights


def _scores(q: Tensor, k: Tensor, mask: Tensor | None) -> Tensor:
    if mask is None:
        return q @ k.mT
    # Adding the mask inside the product rounds 16-bit scores once.
    shape = (*q.shape[:3], k.size(2))
    return torch.baddbmm(mask.expand(shape).flatten(0, 1), q.flatten(0, 1), k.flatten(0, 1).mT).view(shape)


def _check_inputs(query: Tensor, key: Tensor, value: Tensor, features: int, heads: int) -> None:
    if query.dim() not in (2, 3) or key.dim() != query.dim() or value.dim() != query.dim():
        ranks = f"{query.dim()}-D, {key.dim()}-D and {value.dim()}-D"
        raise AssertionError(f"query, key and value should all be unbatched 2-D or batched 3-D, but are {ranks}")
    if query.size(-1) != features:
        raise AssertionError(f"was expecting embedding dimension of {features}, but got {query.size(-1)}")
    if features % heads:
        raise AssertionError(f"embed_dim {features} not divisible by num_heads {heads}")
    if key.shape[:-1] != value.shape[:-1]:
        raise AssertionError(f"key shape {key.shape} does not match value shape {value.shape}")


def _project(inputs: tuple[Tensor, ...], batched: bool, packed: Any, separate: Any, bias: Tensor | None) -> Any:
    """Gives the queries, keys and values as [batch, length, features]."""
    shared = separate is None and inputs[0] is inputs[1] is inputs[2]
    inputs = tuple(x.transpose(0, 1) if batched else x.unsqueeze(0) for x in inputs)
    if shared:
        return _nn.linear(inputs[0], packed, bias).chunk(3, -1)
    biases = (None, None, None) if bias is None else bias.chunk(3)
    return [_nn.linear(*parts) for parts in zip(inputs, separate or packed.chunk(3), biases)]


def _additive(mask: Tensor, dtype: torch.dtype, name: str) -> Tensor:
    if mask.dtype == torch.bool:
        return torch.zeros_like(mask, dtype=dtype).masked_fill(mask, float("-inf"))
    if not mask.is_floating_point():
        raise AssertionError(f"only bool and floating types of {name} are supported")
    return mask


def _merge_masks(attn_mask: Tensor | None, padding: Tensor | None, q: Tensor, k: Tensor) -> Tensor | None:
    batch, heads, length, _ = q.shape
    mask = None
    if attn_mask is not None:
        expected = (length, k.size(2)) if attn_mask.dim() == 2 else (batch * heads, length, k.size(2))
        if attn_mask.shape != expected:
            raise RuntimeError(f"The shape of the attn_mask is {attn_mask.shape}, but should be {expected}.")
        mask = _additive(attn_mask, q.dtype, "attn_mask")
        mask = mask if mask.dim() == 2 else mask.unflatten(0, (batch, heads))
    if padding is None:
        return mask
    if torch.atleast_2d(padding).shape != (batch, k.size(2)):
        raise AssertionError(f"expected key_padding_mask of shape {(batch, k.size(2))}, but got {padding.shape}")
    padding = _additive(padding, q.dtype, "key_padding_mask").reshape(batch, 1, 1, k.size(2))
    return padding if mask is None else mask + padding


def _append_position(
    k: Tensor, v: Tensor, mask: Tensor | None, extra_k: Tensor, extra_v: Tensor
) -> tuple[Tensor, Tensor, Tensor | None]:
    """Adds one key and value that every query may attend to."""

    def append(sequence: Tensor, extra: Tensor) -> Tensor:
        batch, heads, _, features = sequence.shape
        return torch.cat([sequence, extra.reshape(heads, 1, features).expand(batch, -1, -1, -1)], 2)

    return append(k, extra_k), append(v, extra_v), None if mask is None else _nn.pad(mask, (0, 1))
