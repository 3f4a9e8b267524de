"""The module that some programs import torch's own functions from."""

import torch


def __getattr__(name: str) -> object:
    if name.startswith("__"):
        raise AttributeError(f"module 'torch.functional' has no attribute {name!r}")
    return torch.nn.functional if name == "F" else getattr(torch, name)
