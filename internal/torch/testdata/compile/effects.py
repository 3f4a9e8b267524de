"""Writes happen once and in order, and results keep their aliases."""

import torch
from checks import raises
from support import agree, compiled, expect
from torch import nn

x = torch.tensor([1.0, 2.0])
total = x


def writes(v, log, table, seen):
    global total
    total = v * 3
    log.append(v + 1)
    del table["a"]
    table["c"] = v
    table["a"] = 0
    seen.add(3)
    v.add_(1)
    return total


agree(writes, lambda: [(x * n, [0] * n, {"a": 1, "b": 2}, {1}) for n in range(4)], graphs=1, breaks=0)


class Box:
    __slots__ = ("__dict__", "slot")


def aliases(v):
    box, doubled = Box(), v * 2
    box.slot, box.items = box, [doubled, doubled, doubled[1:], v, v[:1]]

    def bump():
        nonlocal doubled
        doubled = doubled + 1
        return doubled

    return box, box.items, bump


fast = compiled(aliases, fullgraph=True)
results = [fast(x) for _ in range(2)]
assert results[0][1] is not results[1][1]
for box, items, bump in results:
    assert box.slot is box and box.items is items and items[0] is items[1] and items[3] is x
    assert items[2]._base is items[0] and items[4]._base is x
    assert bump().tolist() == [3, 5] and bump().tolist() == [4, 6]
    items[2].zero_()
    assert items[0].tolist() == [2, 0]
expect(graphs=1)


def lookup(state, index, log):
    log.append("before")
    state.add_(torch.rand(2))
    try:
        picked = state.index_select(0, index)
    except IndexError:
        log.append("caught")
        picked = state[:1]
    return picked * 2 + torch.rand(1)


def lookups():
    for position in (0, 5, 1, 9):
        yield x.clone(), torch.tensor([position]), []


def seeded(*arguments):
    torch.manual_seed(0)
    return lookup(*arguments)


agree(seeded, lookups)


def fails(v, log):
    log.append(v * 2)
    raise KeyError("mine")


fast, log = compiled(fails, fullgraph=True), []
for _ in range(2):
    try:
        fast(x, log)
    except KeyError as error:
        assert error.__traceback__.tb_next.tb_frame.f_code.co_name == "fails"
assert [t.tolist() for t in log] == [[2, 4], [2, 4]]


def checked(v, log):
    log.append(1)
    v.add_(1)
    try:
        assert (v < 4).all(), f"too large: {v}"
    except AssertionError as error:
        return str(error)
    return v * 2


agree(checked, lambda: [(x * n, []) for n in (0, 1, 2, 1)], graphs=1, fullgraph=True)

torch.manual_seed(0)
net = nn.Sequential(nn.Linear(2, 4), nn.Tanh(), nn.Linear(4, 1))
fast = compiled(net, fullgraph=True)
for batch in (torch.randn(3, 2), torch.randn(3, 2), torch.randn(5, 2)):
    gradients = [torch.autograd.grad(f(batch).sum(), list(net.parameters())) for f in (net, fast)]
    assert all(torch.allclose(a, b, atol=1e-6) for a, b in zip(*gradients, strict=True))
expect(graphs=2)

# Writing to a saved input spoils only the gradients that need it.
u, v = torch.ones(2, requires_grad=True), torch.ones(2, requires_grad=True)
scratch = v * 1
out = compiled(lambda a, b: (a * 3 + b.sin().cos()).sum())(u, scratch)
scratch.add_(1)
assert torch.autograd.grad(out, u, retain_graph=True)[0].tolist() == [3, 3]
with raises(RuntimeError, "modified by an inplace operation"):
    torch.autograd.grad(out, v)


def views_of_aliases(tracked, other):
    return tracked * 1, other[:], tracked.detach()[:], tracked[:]


def aliased():
    for alias in (torch.Tensor.detach, lambda t: t[:], torch.Tensor.detach):
        tracked = torch.ones(2, requires_grad=True) * 2
        yield tracked, alias(tracked)


agree(views_of_aliases, aliased)
