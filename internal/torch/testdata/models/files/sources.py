"""The models in the files beside this one. Tests run them from source, for the results that the files must give."""

import enum
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn


@dataclass
class Encoding:
    hidden: Tensor
    pooled: Tensor


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.words = nn.Embedding(9, 4)
        self.layer = nn.TransformerEncoderLayer(4, 2, 4, batch_first=True)
        self.register_buffer("places", torch.arange(16.0).unsqueeze(1).sin(), persistent=False)

    def forward(self, ids, *, mask):
        hidden = self.layer(self.words(ids) + self.places[: ids.size(1)], src_key_padding_mask=mask)
        return Encoding(hidden, hidden[:, 0].tanh())


class Stateful(nn.Module):
    """Has writes, a constant, tied weights, operators on graphs, and a size that is derived from another."""

    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Linear(2, 2), nn.Linear(2, 2)
        self.second.weight = self.first.weight
        self.register_buffer("calls", torch.zeros(()))
        self.scale = torch.arange(4.0)[1::2]

    def forward(self, batch, factor):
        self.calls.add_(1)
        batch["y"][0].mul_(factor)
        x = batch["x"] + batch["y"][0][1:] + torch.tensor([1.0, 2.0])
        with torch.no_grad():
            frozen = self.second(x)
        chosen = torch.cond(batch["x"].sum() > 0, lambda x: self.first(x), lambda x: x.cos(), (x,))
        return {"sum": chosen * self.scale + frozen * self.calls, "more": [x.size(0) * 2, None]}


class Picture(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.Conv2d(1, 2, 3), nn.BatchNorm2d(2), nn.ReLU(), nn.Upsample(scale_factor=2))
        self.rows = nn.LSTM(2, 2, batch_first=True, bidirectional=True)

    def forward(self, x):
        x = self.layers(x)
        batch, channels, height, width = x.shape
        x = x.view(batch, channels, height * width // 2, 2).mean(3).transpose(1, 2)
        return self.rows(x)[0].to(torch.float64).softmax(-1)


class Mode(enum.Enum):
    SUM = 1
    MEAN = 2


class Extremes(NamedTuple):
    low: Tensor
    high: Tensor


class Flow(nn.Module):
    def __init__(self):
        super().__init__()
        self.steps = nn.ModuleDict({"class": nn.Linear(2, 2), "a-b": nn.Tanh()})
        self.mode, self.calls, self.weights = Mode.MEAN, 0, {"é": 2}

    @torch.jit.export
    def label(self, count: int) -> str:
        return f"{count // 2} of {count}".upper()

    def forward(self, x, limit: int = 3, bias: Tensor | None = None):
        if x.dim() != 2:
            raise ValueError(f"expected 2 dimensions, got {x.dim()}")
        self.calls += 1
        for step in self.steps.values():
            x = step(x)
        rows = []
        for i in range(limit, 0, -1):
            if i != 2:
                rows.append(x[0] * i * self.weights["é"])
        with torch.no_grad():
            while x.abs().sum() < 10:
                x = x * 2
        if bias is not None and bias.dtype == torch.float32:
            x = x + bias
        total = x.mean() if self.mode == Mode.MEAN else x.sum()
        return torch.stack(rows), Extremes(x.min(), total), sorted(x.size()), self.calls


class Rare(nn.Module):
    def __init__(self):
        super().__init__()
        self.cell = nn.RNNCell(2, 2, nonlinearity="relu")

    @torch.jit.export
    def halves(self, x):
        return x / 2, torch.full([1], 3)

    def forward(self, x):
        x = x.detach().requires_grad_(True)
        later = torch.jit.fork(self.cell, x)
        return torch.autograd.grad([torch.jit.wait(later).sum()], [x])[0]


def doubled(module, inputs: tuple[Tensor]) -> tuple[Tensor]:
    return (inputs[0] * 2,)
