"""ATen's recurrent layers and fused transformer layers."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._aten import ADAPTERS, adapter
from torch._C import _nn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


def _recurrent(mode: str) -> Callable[..., tuple[Tensor, ...]]:
    def run(x: Tensor, batches: Any, hx: Any, flat: Sequence[Tensor], *settings: Any) -> tuple[Tensor, ...]:
        from torch.nn.modules.rnn import _run_layers

        has_biases, count, dropout, train, bidirectional = settings
        directions = 1 + bidirectional
        each = len(flat) // (count * directions)
        groups: list[list[Any]] = [list(flat[start : start + each]) for start in range(0, len(flat), each)]
        groups = [[*group[:2], *(() if has_biases else (None, None)), *group[2:], None][:5] for group in groups]
        layers = [groups[start : start + directions] for start in range(0, len(groups), directions)]
        output, last = _run_layers(mode, x, batches, hx if mode == "LSTM" else [hx], layers, dropout, train)
        return output, *last

    def layer(x: Tensor, *rest: Any) -> tuple[Tensor, ...]:
        """A packed batch has its sizes before the state, and a padded one has batch_first at the end."""
        if not isinstance(rest[2], bool):
            return run(x, rest[0].tolist(), *rest[1:])
        if not rest[-1]:
            return run(x, None, *rest[:-1])
        output, *last = run(x.transpose(0, 1), None, *rest[:-1])
        return output.transpose(0, 1), *last

    return layer


def _cell(mode: str) -> Callable[..., Any]:
    def cell(x: Tensor, hx: Any, w_ih: Tensor, w_hh: Tensor, b_ih: Any = None, b_hh: Any = None) -> Any:
        from torch.nn.modules.rnn import _step

        state = _step(mode, _nn.linear(x, w_ih, b_ih), hx if mode == "LSTM" else [hx], w_hh, b_hh)
        return state if mode == "LSTM" else state[0]

    return cell


for _mode in ("LSTM", "GRU", "RNN_TANH", "RNN_RELU"):
    ADAPTERS[_mode.lower()], ADAPTERS[_mode.lower() + "_cell"] = _recurrent(_mode), _cell(_mode)


@adapter
def _pack_padded_sequence(input: Tensor, lengths: Tensor, batch_first: bool) -> Any:
    return torch.nn.utils.rnn.pack_padded_sequence(input, lengths, batch_first)[:2]


@adapter
def _pad_packed_sequence(data: Tensor, batch_sizes: Tensor, batch_first: bool, value: float, length: int) -> Any:
    packed = torch.nn.utils.rnn.PackedSequence(data, batch_sizes)
    return torch.nn.utils.rnn.pad_packed_sequence(packed, batch_first, value, length if length > 0 else None)


@adapter
def pad_sequence(*args: Any) -> Any:
    return torch.nn.utils.rnn.pad_sequence(*args)


# A nested tensor only lives between the layers of a TransformerEncoder. Here it is the padded tensor, with the mask of
# its padding in this attribute.
PADDING = "_nested_padding"


def _nested(padded: Tensor, padding: Tensor | None) -> Tensor:
    if padding is not None:
        setattr(padded, PADDING, padding)
    return padded


@adapter
def _nested_tensor_from_mask_left_aligned(t: Tensor, mask: Tensor) -> bool:
    return not (mask[:, 1:] & ~mask[:, :-1]).any()


@adapter
def _nested_tensor_from_mask(t: Tensor, mask: Tensor, mask_check: bool = True) -> Tensor:
    return _nested(t.view_as(t), ~mask)


@adapter
def to_padded_tensor(self: Tensor, padding: float, output_size: object = None) -> Tensor:
    return self.masked_fill(getattr(self, PADDING).unsqueeze(-1), padding)


@adapter
def _native_multi_head_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    features: int,
    heads: int,
    qkv_weight: Tensor,
    qkv_bias: Tensor,
    weight: Tensor,
    bias: Tensor,
    mask: Tensor | None = None,
    need_weights: bool = True,
    average_attn_weights: bool = True,
    mask_type: int | None = None,
) -> tuple[Tensor, Tensor | None]:
    """A mask of type 1 is over the keys. As in PyTorch, any value but zero masks its place."""
    mask = None if mask is None else mask != 0
    padding = getattr(query, PADDING, None)
    if mask is not None and mask_type == 1:
        mask, padding = None, mask
    elif mask is not None and mask.dim() == 4:
        mask = mask.flatten(0, 1)

    q = query.transpose(0, 1)
    k, v = (q if x is query else x.transpose(0, 1) for x in (key, value))
    output, weights = torch.nn.functional.multi_head_attention_forward(
        *(q, k, v, features, heads, qkv_weight, qkv_bias, None, None, False, 0.0, weight, bias),
        key_padding_mask=padding,
        need_weights=need_weights,
        attn_mask=mask,
        average_attn_weights=average_attn_weights,
    )
    return output.transpose(0, 1), weights


@adapter
def _transformer_encoder_layer_fwd(src: Tensor, features: int, heads: int, *rest: Any) -> Tensor:
    attention, (use_gelu, norm_first, eps), norms = rest[:4], rest[4:7], rest[7:11]
    up, down = rest[11:13], rest[13:15]
    mask, mask_type = (*rest[15:], None, None)[:2]
    padding = getattr(src, PADDING, None)
    if padding is not None:
        mask, mask_type = padding, 1

    def attend(x: Tensor) -> Any:
        return _native_multi_head_attention(x, x, x, features, heads, *attention, mask, False, True, mask_type)[0]

    def feed(x: Tensor) -> Any:
        return _nn.linear((_nn.gelu if use_gelu else torch.relu)(_nn.linear(x, *up)), *down)

    x = src
    for block, norm in ((attend, norms[:2]), (feed, norms[2:])):
        if norm_first:
            x = x + block(torch.layer_norm(x, [features], *norm, eps))
        else:
            x = torch.layer_norm(x + block(x), [features], *norm, eps)
    return _nested(x, padding)
