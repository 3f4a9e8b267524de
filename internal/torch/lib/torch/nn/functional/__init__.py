"""Layers as functions. Most are operators themselves; the rest only adapt their arguments."""

import torch
from torch._C import _nn
from torch.nn._lazy import on_demand
from torch.nn.functional._activations import *  # noqa: F403
from torch.nn.functional._layers import *  # noqa: F403
from torch.nn.functional._losses import *  # noqa: F403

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

_RESIZERS = ("interpolate", "upsample", "upsample_bilinear", "upsample_nearest")
__getattr__ = on_demand(__name__, dict.fromkeys(_RESIZERS, "_resize") | {"multi_head_attention_forward": "_attention"})
