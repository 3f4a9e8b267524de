"""Adamax, NAdam and RAdam take PyTorch's steps, and keep its state."""

import torch
from recorded import compare
from torch import optim

torch.set_default_dtype(torch.float64)
results = {}
for kind in (optim.Adamax, optim.NAdam, optim.RAdam):
    decoupled = {} if kind is optim.Adamax else {"decoupled_weight_decay": True}
    for settings in ({"weight_decay": 0.1}, {"maximize": True, "betas": (0.5, 0.9), "weight_decay": 0.2, **decoupled}):
        point = torch.tensor([1.0, -2.0], requires_grad=True)
        optimizer = kind([point], lr=0.1, **settings)
        for _ in range(9):
            optimizer.zero_grad()
            point.sin().sum().backward()
            optimizer.step()
        results[f"{kind.__name__} {settings}"] = [point, optimizer.state_dict()]

compare(__file__, results)
