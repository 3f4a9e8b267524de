"""Lazy layers, parametrizations and packed sequences, with PyTorch's numbers under one seed."""

import copy
import warnings

import torch
from checks import raises, same
from recorded import compare
from torch import nn
from torch.nn.utils import parametrizations, parametrize, rnn

warnings.simplefilter("ignore")
torch.set_default_dtype(torch.float64)
torch.manual_seed(0)
results = {}


def lazy():
    layers = nn.LazyConv2d(4, 2, groups=2), nn.LazyBatchNorm2d(), nn.LazyConvTranspose2d(2, 1), nn.LazyInstanceNorm2d()
    return nn.Sequential(*layers, nn.Flatten(), nn.LazyLinear(2))


model, image = lazy().double(), torch.rand(2, 2, 3, 3)
weight = model[5].weight
assert model[5].has_uninitialized_params() and nn.parameter.is_lazy(copy.deepcopy(model[0]).state_dict()["weight"])
with raises(ValueError, "uninitialized"):
    weight + 1
results["lazy"] = [model(image), str(model)]
assert model[5].weight is weight and type(weight) is nn.Parameter and type(model[5]) is nn.Linear
loaded = nn.LazyLinear(2)
loaded.load_state_dict(model[5].state_dict())
same(loaded(weight), model[5](weight))
assert torch.compile(nn.LazyLinear(3), backend="eager")(image).shape == (2, 2, 3, 3)


class Doubled(nn.Module):
    calls = 0

    def forward(self, x):
        self.calls += 1
        return 2 * x

    def right_inverse(self, x):
        return x / 2


layer, step = nn.Linear(2, 2), Doubled()
stored, before = layer.weight, layer.weight.detach().clone()
parametrize.register_parametrization(layer, "weight", step)
assert layer.parametrizations.weight.original is stored and parametrize.is_parametrized(layer, "weight")
same(layer.weight, before)
results["parametrized"] = [str(layer), list(layer.state_dict())]
layer.weight = torch.ones(2, 2)
same(copy.deepcopy(layer).parametrizations.weight.original, torch.full((2, 2), 0.5))
step.calls = 0
with parametrize.cached():
    assert layer.weight is layer.weight and step.calls == 1
parametrize.remove_parametrizations(layer, "weight")
assert type(layer) is nn.Linear and layer.weight is stored and stored.sum() == 4
with raises(ValueError, "unsafe"):
    parametrize.register_parametrization(layer, "weight", nn.Flatten(0))

for wrap in (nn.utils.spectral_norm, parametrizations.spectral_norm, parametrizations.weight_norm):
    layer = wrap(nn.ConvTranspose2d(2, 3, 1))
    (layer(image).square().sum() + layer(image).sum()).backward()
    results[f"{wrap.__module__}.{wrap.__name__}"] = [layer.state_dict(), [p.grad for p in layer.parameters()]]
    same(torch.compile(layer.eval(), backend="eager", fullgraph=True)(image), layer(image), tolerance=1e-9)
assert list(nn.utils.remove_spectral_norm(nn.utils.spectral_norm(nn.Linear(2, 2))).state_dict()) == ["bias", "weight"]

conv, norm = nn.Conv2d(2, 2, 1), nn.BatchNorm2d(2)
norm(image)
same(nn.utils.fuse_conv_bn_eval(conv.eval(), norm.eval())(image), norm(conv(image)), tolerance=1e-9)
synchronized = nn.SyncBatchNorm.convert_sync_batchnorm(nn.Sequential(norm))[0]
assert type(synchronized) is nn.SyncBatchNorm and synchronized.weight is norm.weight
same(synchronized(image), norm(image))

sequences = [torch.rand(length, 2) for length in (2, 4, 1)]
packed = rnn.pack_sequence(sequences, enforce_sorted=False)
results["packed"] = [packed, rnn.pad_sequence(sequences, True, -1.0, "left")]
for restored, original in zip(rnn.unpack_sequence(packed), sequences):
    same(restored, original)
lstm = nn.LSTM(2, 2, 2, bidirectional=True, proj_size=1)
output, state = lstm(packed, (torch.rand(4, 3, 1), torch.rand(4, 3, 2)))
padded, lengths = rnn.pad_packed_sequence(output, True, total_length=5)
padded.sum().backward()
results["lstm"] = [padded, lengths, state, lstm.weight_hh_l0_reverse.grad, nn.GRU(2, 2)(packed)[1]]
with raises(RuntimeError, "sorted"):
    rnn.pack_sequence(sequences)

for shape in ((3, 3), (2, 4), (4, 2)):
    for method, based in (("matrix_exp", True), ("cayley", True), ("householder", True), ("householder", False)):
        layer = parametrizations.orthogonal(nn.Linear(*shape), orthogonal_map=method, use_trivialization=based)
        layer(torch.rand(shape[0])).sum().backward()
        results[f"{method} {shape} {based}"] = [layer.weight, layer.parametrizations.weight.original.grad]

adaptive, features = nn.AdaptiveLogSoftmaxWithLoss(8, 7, [2, 4], 2.0), torch.rand(4, 8)
results["adaptive"] = [adaptive(features, torch.tensor([0, 3, 6, 4])), adaptive.log_prob(features[:1])]

state = torch.get_rng_state()
assert nn.utils.skip_init(nn.Linear, 2, 3).weight.shape == (3, 2) and torch.get_rng_state().equal(state)

compare(__file__, results)
