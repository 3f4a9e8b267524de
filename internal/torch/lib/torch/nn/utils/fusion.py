"""Folding a trained batch norm into the layer before it."""

from __future__ import annotations

from copy import deepcopy

from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter


def fuse_conv_bn_eval(conv: Module, bn: Module, transpose: bool = False) -> Module:
    if conv.training or bn.training or bn.running_var is None:
        raise AssertionError("Fusion only for eval, and with running statistics")
    scale = (bn.running_var + bn.eps).rsqrt() * (1 if bn.weight is None else bn.weight)
    shift = ((0 if conv.bias is None else conv.bias) - bn.running_mean) * scale + (0 if bn.bias is None else bn.bias)
    weight = conv.weight * scale.view(-1, *[1] * (conv.weight.dim() - 1 - transpose))

    fused = deepcopy(conv)
    fused.weight, fused.bias = (Parameter(part.detach(), conv.weight.requires_grad) for part in (weight, shift))
    return fused


def fuse_linear_bn_eval(linear: Module, bn: Module) -> Module:
    return fuse_conv_bn_eval(linear, bn)
