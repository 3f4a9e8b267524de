"""Hooks see and change a module's arguments, results and gradients."""

import copy

import torch
from checks import raises, same
from torch import nn


class Scale(nn.Module):
    def forward(self, x, by=2):
        return x * by


layer, one = Scale(), torch.ones(1)
before = layer.register_forward_pre_hook(lambda module, args: args[0] + 1)
layer.register_forward_pre_hook(
    lambda module, args, kwargs: ((args[0] * 10,), {"by": 3}), prepend=True, with_kwargs=True
)
with layer.register_forward_hook(lambda module, args, output: -output):
    same(layer(one), [-33])
before.remove()
same(layer(one), [30])

log = []
layer = Scale()
layer.register_forward_hook(lambda *_: log.append("success"))
layer.register_forward_hook(lambda module, args, output: log.append(output), always_call=True)
with raises(TypeError):
    layer(one, by=None)
assert log == [None]

layer = Scale()
layer._forward_hooks["direct"] = lambda module, args, output: output + 5
same(layer(one), [7])
same(copy.deepcopy(layer)(one), [7])

with nn.modules.module.register_module_forward_hook(lambda module, args, output: output + 1):
    same(nn.Sequential(Scale())(one), [4])
same(Scale()(one), [2])

layer, x = Scale(), torch.ones(1, requires_grad=True)
layer.register_full_backward_pre_hook(lambda module, grads: (grads[0] * 5,))
layer.register_full_backward_hook(lambda module, inputs, outputs: (inputs[0] + 1, *inputs[1:]))
layer(x, 3).sum().backward()
same(x.grad, [16])
