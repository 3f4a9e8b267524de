"""Helpers for the tests of torch.compile. Counts are Magneto's own, so they are not checked under PyTorch."""

import sys

import torch
from torch._dynamo.utils import counters

MAGNETO = not hasattr(torch._C, "_dynamo")


def compiled(function, **options):
    torch.compiler.reset()
    counters.clear()
    if not MAGNETO:
        return function
    return torch.compile(function, **options)


def expect(graphs=None, breaks=None):
    found = counters["stats"]["unique_graphs"], sum(counters["graph_break"].values())
    for wanted, count in zip((graphs, breaks), found, strict=True):
        assert not MAGNETO or wanted in (None, count), (found, dict(counters["graph_break"]))


def plain(value):
    """A value with its tensors spelled out, for comparison."""
    if isinstance(value, torch.Tensor):
        rounded = [round(x, 4) for x in value.flatten().tolist()]
        return str(value.dtype), tuple(value.shape), value.stride(), value.requires_grad, rounded
    if isinstance(value, dict):
        return [(plain(key), plain(item)) for key, item in value.items()]
    if isinstance(value, (list, tuple)):
        return type(value).__name__, [plain(item) for item in value]
    return repr(value)


def agree(function, calls, graphs=None, breaks=None, **options):
    """Compare eager with compiled on each tuple of arguments that calls() gives, and on what is left of those."""
    fast = compiled(function, **options)
    for left, right in zip(calls(), calls(), strict=True):
        assert plain([function(*left), left]) == plain([fast(*right), right]), (function.__name__, left, right)
    expect(graphs, breaks)


def only_magneto():
    if not MAGNETO:
        sys.exit()
