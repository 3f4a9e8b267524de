"""Layers compile to one graph that gives eager's results, gradients and buffers, for any batch size."""

import copy

import torch
from checks import same
from torch import nn

torch.manual_seed(0)
eager = nn.Sequential(
    nn.Conv2d(2, 4, 3, padding=1, padding_mode="reflect"),
    nn.BatchNorm2d(4),
    nn.ReLU(inplace=True),
    nn.MaxPool2d(2),
    nn.Upsample(scale_factor=2, mode="bilinear"),
    nn.Conv2d(4, 4, 3, stride=2, groups=4),
    nn.GroupNorm(2, 4),
    nn.AvgPool2d(2, 1),
    nn.Flatten(2),
    nn.TransformerEncoderLayer(4, 2, 8, dropout=0, batch_first=True),
    nn.AdaptiveMaxPool1d(1),
    nn.Flatten(),
)
model = copy.deepcopy(eager)
model.compile(fullgraph=True)

for batch in (2, 3, 5):
    images, labels = torch.randn(batch, 2, 8, 8), torch.randint(4, (batch,))
    losses = []
    for each in (eager, model):
        losses.append(nn.functional.cross_entropy(each(images), labels))
        losses[-1].backward()
    same(*losses, tolerance=1e-4)

for ours, theirs in zip(model.parameters(), eager.parameters()):
    same(ours.grad, theirs.grad, tolerance=1e-4)
for ours, theirs in zip(model.buffers(), eager.buffers()):
    same(ours, theirs, tolerance=1e-4)
