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
one_hot, pad, pdist = _nn.one_hot, _nn.pad, torch.pdist
pixel_shuffle, pixel_unshuffle = torch.pixel_shuffle, torch.pixel_unshuffle
scaled_dot_product_attention = _nn.scaled_dot_product_attention
sigmoid, tanh = torch.sigmoid, torch.tanh

# Pickles name a function by its module, which must be one that PyTorch has too.
for _function in list(globals().values()):
    if getattr(_function, "__module__", "").startswith(__name__ + "._"):
        _function.__module__ = __name__

_FILES = {
    "_attention": "multi_head_attention_forward",
    "_bags": "embedding_bag",
    "_pools": """fractional_max_pool2d fractional_max_pool3d lp_pool1d lp_pool2d lp_pool3d max_pool1d_with_indices
        max_pool2d_with_indices max_pool3d_with_indices max_unpool1d max_unpool2d max_unpool3d""",
    "_rare_losses": """ctc_loss gaussian_nll_loss linear_cross_entropy multi_margin_loss multilabel_margin_loss
        multilabel_soft_margin_loss poisson_nll_loss triplet_margin_with_distance_loss""",
    "_resize": "interpolate upsample upsample_bilinear upsample_nearest",
    "_sampling": "affine_grid grid_sample",
}
__getattr__ = on_demand(__name__, {name: file for file, names in _FILES.items() for name in names.split()})
