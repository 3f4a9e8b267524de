import torch
from torch import nn


class Net(nn.Module):
    def __init__(self, inputs, hidden=128):
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Dropout(0.5), nn.Linear(hidden, 10))

    def forward(self, x):
        return self.layers(x)


class Line(nn.Linear):
    def __init__(self):
        super().__init__(1, 1)


def train_step(net, optimizer, x, y):
    optimizer.zero_grad()
    loss = nn.functional.mse_loss(net(x), y)
    loss.backward()
    optimizer.step()
    return loss.detach()


def clamp_by_sum(x):
    if x.sum() > 0:
        return torch.relu(x)
    return -x


def spin():
    while True:
        pass
