"""The code on both sides of a break compiles, however deep the break is."""

from contextlib import contextmanager

import torch
from checks import raises
from support import agree, compiled, expect, only_magneto
from torch import nn


def inputs():
    return [(torch.tensor([n, 1.0]),) for n in (1.0, -3.0, 2.0, -5.0)]


def branch(v):
    y = v * 2
    return y + 1 if y.sum() > 0 else y - 1


agree(branch, inputs, graphs=3, breaks=1)


class Gate(nn.Module):
    def forward(self, v):
        v = v.sin()
        torch._dynamo.graph_break()
        return v.cos()


layers = nn.ModuleList(Gate() for _ in range(20))


def stack(v):
    for layer in layers:
        v = layer(v)
    return v + 1


agree(stack, inputs, graphs=4)


def loop(v):
    for i in range(200):
        v = v + i
        if v[0].item() > 1e9:
            break
    return v


agree(loop, inputs, graphs=3)


@contextmanager
def noted(log):
    log.append("in")
    try:
        with torch.no_grad():
            yield
    finally:
        log.append("out")


def halves(v):
    while True:
        v = v / 2
        yield v, v[1].item()


def nested(v):
    log = []
    with noted(log):
        for half, size in halves(v):
            try:
                log.append([int(part) for part in half * 8])
                if size < 0.2:
                    raise ValueError(size)
            except ValueError:
                log.append(sorted([half, -half], key=lambda t: t[0].item()))
                break
    return log, torch.is_grad_enabled()


agree(nested, inputs)


# A native cannot be resumed, but the function that it calls compiles on both sides of the break.
agree(lambda v: list(map(branch, [v, -v])), inputs, graphs=4)


@torch.compiler.disable
def outside(v):
    return v + torch.compiler.is_compiling()


agree(lambda v: outside(v * 2) * 3, inputs, graphs=2, breaks=1)

only_magneto()
log = []


def prints(v):
    log.append(1)
    print(v)


with raises(torch._dynamo.exc.Unsupported, "call to print()"):
    compiled(prints, fullgraph=True)(torch.ones(1))
with raises(torch._dynamo.exc.Unsupported, "in branch\n    return y + 1 if y.sum() > 0"):
    compiled(branch, fullgraph=True)(torch.ones(1))
assert log == []


def late(v):
    with torch.no_grad():
        print(v.item())


with raises(torch._dynamo.exc.Unsupported, "call to print()"):
    compiled(late, fullgraph=True)(torch.ones(1))
assert torch.is_grad_enabled()

with torch.compiler.set_stance("force_eager"):
    compiled(branch, fullgraph=True)(torch.ones(1))
expect(graphs=0)
