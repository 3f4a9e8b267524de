"""Times eager operators on tensors so small that the time is all overhead. It prints microseconds per call."""

import sys
import time
from collections.abc import Callable

import torch

x, y = torch.randn(8), torch.randn(8)
weight = torch.randn(8, requires_grad=True)
layer = torch.nn.Linear(8, 8).requires_grad_(False)

CALLS: dict[str, Callable[[], object]] = {
    "add": lambda: x + y,
    "torch.add": lambda: torch.add(x, y),
    "scale": lambda: x * 0.3,
    "sum": lambda: x.sum(),
    "index": lambda: x[2],
    "view": lambda: x.view(2, 4),
    "taped": lambda: x * weight,
    "linear": lambda: layer(x),
}


def microseconds(call: Callable[[], object], count: int = 20_000) -> float:
    start = time.perf_counter()
    for _ in range(count):
        call()
    return (time.perf_counter() - start) / count * 1e6


for name, call in CALLS.items():
    if name in sys.argv[1:] or len(sys.argv) == 1:
        print(f"{name:12} {min(microseconds(call) for _ in range(15)):6.2f}")
