"""A module registers, walks, converts and prints its members."""

import copy

import torch
from checks import raises, same
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.scale = nn.Parameter(torch.ones(2))
        self.body = nn.Sequential(nn.Linear(2, 3), nn.ReLU(inplace=True))
        self.tied = self.body[0]
        self.register_buffer("count", torch.zeros((), dtype=torch.long))
        self.cache = nn.Buffer(torch.zeros(2), persistent=False)

    def forward(self, x):
        return self.body(x * self.scale)


net = Net()
assert [name for name, _ in net.named_parameters()] == ["scale", "body.0.weight", "body.0.bias"]
assert len(list(net.named_parameters(remove_duplicate=False))) == 5
assert [name for name, _ in net.named_modules()] == ["", "body", "body.0", "body.1"]
assert [name for name, _ in net.named_buffers()] == ["count", "cache"]
assert net.get_submodule("body.0") is net.tied and net.get_parameter("tied.bias") is net.tied.bias
assert type(net.scale * 2) is torch.Tensor and net.scale.requires_grad

with raises(AttributeError, "no attribute 'missing'"):
    net.missing
with raises(TypeError, "cannot assign"):
    net.scale = torch.ones(2)
with raises(TypeError, "cannot assign"):
    net.body = 1
with raises(KeyError):
    net.register_buffer("forward", torch.ones(1))
with raises(KeyError):
    net.add_module("a.b", nn.ReLU())
with raises(NotImplementedError, "forward"):
    nn.Module()(1)


class Hasty(nn.Module):
    def __init__(self):
        self.layer = nn.ReLU()


with raises(AttributeError, "before Module.__init__() call"):
    Hasty()

scale = net.scale
assert net.double() is net and net.scale is scale
assert (scale.dtype, net.cache.dtype, net.count.dtype) == (torch.float64, torch.float64, torch.int64)
assert net.to("cpu", torch.float32).tied.weight.dtype == torch.float32
with raises(TypeError, "floating point"):
    net.to(torch.int32)
assert nn.Conv2d(2, 3, 2).to(memory_format=torch.channels_last).weight.stride() == (8, 1, 4, 2)

assert not net.eval().body[1].training and net.train().body[1].training
net(torch.ones(2)).sum().backward()
net.zero_grad(set_to_none=False)
same(scale.grad, [0, 0])
net.zero_grad()
assert scale.grad is None

twin = copy.deepcopy(net)
assert twin.tied is twin.body[0] and isinstance(twin.scale, nn.Parameter)
nn.init.zeros_(twin.scale)
same(net.scale, [1, 1])
del twin.scale
assert not hasattr(twin, "scale")

layers = nn.ModuleList([nn.Tanh(), nn.Tanh(), nn.Conv2d(1, 2, 3, padding=1, bias=False)])
assert repr(nn.ModuleDict({"all": layers})).splitlines() == [
    "ModuleDict(",
    "  (all): ModuleList(",
    "    (0-1): 2 x Tanh()",
    "    (2): Conv2d(1, 2, kernel_size=(3, 3), stride=(1, 1), padding=(1, 1), bias=False)",
    "  )",
    ")",
]
layers.insert(0, nn.GELU())
del layers[1:3]
assert [(name, type(layer)) for name, layer in layers.named_children()] == [("0", nn.GELU), ("1", nn.Conv2d)]
assert [name for name, _ in net.body[1:].named_children()] == ["1"]
with raises(IndexError):
    layers[2]

held = nn.ParameterList([torch.ones(1), torch.ones(2)])
assert isinstance(held[-1], nn.Parameter) and list(held.state_dict()) == ["0", "1"]
assert list(nn.ParameterDict({"b": held[0], "a": held[1]})) == ["a", "b"]
