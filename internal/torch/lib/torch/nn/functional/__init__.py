"""Layers as functions. Most are operators themselves; the rest only adapt their arguments."""

from __future__ import annotations

import torch
from torch._C import _nn
from torch.nn.functional._activations import *  # noqa: F403
from torch.nn.functional._layers import *  # noqa: F403
from torch.nn.functional._losses import *  # noqa: F403

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

adaptive_avg_pool1d = torch.adaptive_avg_pool1d
avg_pool1d, avg_pool2d, avg_pool3d = torch.avg_pool1d, _nn.avg_pool2d, _nn.avg_pool3d
bilinear, linear = torch.bilinear, _nn.linear
celu_, elu_, selu_ = torch.celu_, _nn.elu_, torch.selu_
channel_shuffle = torch.channel_shuffle
conv1d, conv2d, conv3d = torch.conv1d, torch.conv2d, torch.conv3d
conv_transpose1d, conv_transpose2d = torch.conv_transpose1d, torch.conv_transpose2d
conv_transpose3d = torch.conv_transpose3d
cosine_similarity, pairwise_distance = torch.cosine_similarity, torch.pairwise_distance
gelu, glu, prelu = _nn.gelu, _nn.glu, torch.prelu
hardshrink, softshrink = torch.hardshrink, _nn.softshrink
hardtanh_, leaky_relu_, relu_, threshold_ = _nn.hardtanh_, _nn.leaky_relu_, torch.relu_, torch.threshold_
layer_norm, rms_norm = torch.layer_norm, torch.rms_norm
logsigmoid, softplus = _nn.log_sigmoid, _nn.softplus
one_hot, pad = _nn.one_hot, _nn.pad
pixel_shuffle, pixel_unshuffle = torch.pixel_shuffle, torch.pixel_unshuffle
scaled_dot_product_attention = _nn.scaled_dot_product_attention
sigmoid, tanh = torch.sigmoid, torch.tanh

_LAZY = {
    "interpolate": "_resize",
    "upsample": "_resize",
    "upsample_bilinear": "_resize",
    "upsample_nearest": "_resize",
    "multi_head_attention_forward": "_attention",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(__import__(f"{__name__}.{_LAZY[name]}", fromlist=[name]), name)
    return globals()[name]
