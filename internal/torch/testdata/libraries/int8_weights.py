"""Weights in int8 act as the floats that they stand for. This does not run under PyTorch."""

import copy
import io
import sys

import torch
import torch.nn.functional as F
from checks import raises, same
from safetensors.torch import load_model, save_model
from torch import nn
from torch.ao.quantization import quantize_weights
from torchao.quantization import Int8WeightOnlyConfig, quantize_

torch.manual_seed(0)


class Tied(nn.Module):
    def __init__(self):
        super().__init__()
        self.tokens, self.places = nn.Embedding(50, 24, padding_idx=0), nn.Embedding(8, 24)
        self.layer = nn.TransformerEncoderLayer(24, 2, 40, dropout=0.0, batch_first=True)
        self.head = nn.Linear(24, 50)
        self.head.weight = self.tokens.weight

    def forward(self, ids):
        x = self.layer(self.tokens(ids) + self.places.weight[: ids.size(1)]).to(self.head.weight.dtype)
        return self.head(x) + F.linear(x, self.tokens.weight) + x @ self.tokens.weight.T


def in_floats(model):
    twin = Tied()
    twin.load_state_dict({name: weight + 0 for name, weight in model.named_parameters(remove_duplicate=False)})
    return twin


def stored_bytes(model):
    return sum({x.data_ptr(): x.nbytes for x in model.state_dict().values()}.values())


# The numbers are torchao's.
layer = nn.Linear(4, 2, bias=False)
layer.weight.data = torch.tensor([[1.0, -2.55, 0.52, 0.0], [0.0, 0.0, 0.0, 0.0]])
assert quantize_(layer, Int8WeightOnlyConfig()) is None
same(layer.state_dict()["weight_qdata"], [[50, -128, 26, 0], [0, 0, 0, 0]], torch.int8)
same(layer.state_dict()["weight_scale"], [0.02, 2.0**-23], torch.float32, 1e-8)
same(layer(torch.ones(4)), [-1.04, 0.0], tolerance=1e-6)

# A layer that keeps its matrix transposed.
x, bias, floats = torch.randn(3, 2), torch.randn(4), layer.weight.dequantize()
same(x @ layer.weight, x @ floats, tolerance=1e-6)
same(torch.addmm(bias, x, layer.weight), x @ floats + bias, tolerance=1e-6)
with raises(RuntimeError, "cannot be multiplied"):
    x[:, :1] @ layer.weight

ids = torch.randint(50, (2, 5))
original = Tied()
model = quantize_weights(copy.deepcopy(original))
assert model.head.weight is model.tokens.weight and model.head.weight.dtype == torch.float32
assert [p.shape for p in model.parameters()] == [p.shape for p in original.parameters()]
assert stored_bytes(model) < 0.6 * stored_bytes(original)
assert 0 < (model(ids) - original(ids)).norm() < 0.02 * original(ids).norm()
same(model.tokens(torch.tensor([0])), torch.zeros(1, 24))

expected = in_floats(model)(ids)
compiled = torch.compile(model, fullgraph=True)
same(model(ids), expected, tolerance=1e-4)
with torch.no_grad():
    same(compiled(ids), expected, tolerance=1e-4)
    same(compiled(ids[:1, :1]), in_floats(model)(ids[:1, :1]), tolerance=1e-4)
with raises(IndexError):
    model.tokens(torch.tensor([50]))

# Gradients pass through to what is still trained.
twin = in_floats(model)
for each in (model, twin):
    each(ids).square().mean().backward()
same(model.layer.linear1.bias.grad, twin.layer.linear1.bias.grad, tolerance=1e-4)
assert model.head.weight.grad is None

# Round trips, into a model whose compiled form must see the new values.
other = quantize_weights(Tied())
compiled_other = torch.compile(other, fullgraph=True)
compiled_other(ids)
file = io.BytesIO()
torch.save(model.state_dict(), file)
file.seek(0)
other.load_state_dict(torch.load(file))
same(compiled_other(ids), expected, tolerance=1e-4)

save_model(model, sys.argv[1] + "/int8.safetensors")
loaded, assigned, rounded = (quantize_weights(Tied()) for _ in range(3))
load_model(loaded, sys.argv[1] + "/int8.safetensors")
assigned.load_state_dict(model.state_dict(), assign=True)
rounded.load_state_dict(original.state_dict())
file = io.BytesIO()
torch.save(model, file)
file.seek(0)
for each in (loaded, assigned, rounded, copy.deepcopy(model), torch.load(file, weights_only=False)):
    same(each(ids), model(ids))
    assert each.head.weight is each.tokens.weight
with raises(RuntimeError, "head.weight_qdata"):
    Tied().load_state_dict(model.state_dict())
same(quantize_weights(loaded)(ids), model(ids))

# The activations' dtype changes, and the weights stay.
narrow = copy.deepcopy(model).to(torch.bfloat16)
assert narrow(ids).dtype == narrow.head.weight.dtype == torch.bfloat16
assert (narrow(ids) - expected).norm() < 0.03 * expected.norm()
same(narrow.state_dict()["head.weight_qdata"], model.state_dict()["head.weight_qdata"])
with torch.autocast("cpu"):
    assert layer(torch.ones(4)).dtype == torch.bfloat16

# Nothing reads the stand-in for the floats.
weight, floats = model.head.weight, model.head.weight.dequantize()
holder = torch.zeros(50, 24)
holder.data = weight.data
for seen in (
    nn.Parameter(weight),
    weight.data,
    weight.t().T,
    weight.real,
    weight.H.mH,
    weight.double().float(),
    torch.tensor(weight.tolist()),
    torch.tensor(weight),
    torch.as_tensor(weight),
    torch.Tensor(weight),
    floats.new_tensor(weight),
    torch.cat([weight]),
    torch.empty(50, 24).copy_(weight),
    holder,
):
    same(seen + 0, floats)
same(weight[3, 2:], floats[3, 2:])
with raises(RuntimeError, "in place"):
    nn.init.zeros_(weight)
views = weight[0].float(), weight.data[1:3], weight[:, 1], weight.view(-1)[3:].data, weight[torch.tensor(0)]
for part in (*views, weight.swapaxes(0, 1).chunk(2)[0], next(iter(weight))):
    with raises(RuntimeError, "in place"):
        part.zero_()
    same(part.clone().zero_(), torch.zeros(part.shape))
same(weight[(0, 1), 1:].zero_(), torch.zeros_like(floats[:2, 1:]))
same(weight[:, :2].flatten().neg_(), -floats[:, :2].flatten())
torch.save(weight[:2], saved := io.BytesIO())
same(torch.load(io.BytesIO(saved.getvalue())), floats[:2])
same(torch.compile(lambda: weight[:2, 1:] + weight[3][1:], fullgraph=True)(), floats[:2, 1:] + floats[3, 1:])
with raises(RuntimeError, "gradient"):
    weight.requires_grad_()
with raises(RuntimeError, "gradient"):
    weight.requires_grad = True

# A column that hardly varies keeps its digits, and a row that is not finite spoils no other.
table = nn.Embedding(200, 16)
table.weight.data[:, 3] = 2 + table.weight.data[:, 3] / 1000
table.weight.data[7, 0] = float("inf")
before = table.weight.detach().clone()
quantize_weights(table)
assert (table.weight - before)[8:, 3].abs().max() < 1e-4 and not table.weight[7].isfinite().any()

# torchao's default leaves embeddings alone, unless they are tied to a Linear, be it only by their memory.
model = Tied()
model.head.weight = nn.Parameter(model.tokens.weight.data)
quantize_(model, Int8WeightOnlyConfig())
state = model.state_dict()
assert "places.weight" in state and state["head.weight_qdata"].data_ptr() == state["tokens.weight_qdata"].data_ptr()

model = nn.Sequential(nn.Linear(2, 2), nn.Conv1d(2, 2, 1))
with raises(ValueError, "cannot quantize 1 (Conv1d): its weight is not a matrix"):
    quantize_weights(model, lambda layer, name: name != "")
assert "0.weight" in model.state_dict()
with raises(NotImplementedError, "one scale for each row"):
    Int8WeightOnlyConfig(group_size=32)
