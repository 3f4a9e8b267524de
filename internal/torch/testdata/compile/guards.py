"""A change to anything that a compiled call read is seen by the next call, and no other change recompiles."""

import dataclasses
import enum
import functools
import math
from collections import OrderedDict, defaultdict, namedtuple
from collections.abc import Sequence

import torch
from support import agree, compiled, expect, plain
from torch import nn

x = torch.tensor([1.0, 2.0])
OFFSET = 1
UNREAD = 0


class Settings:
    gain = 2

    def __init__(self):
        self.table = {"a": 1}

    @property
    def doubled(self):
        return self.gain * 2


def helper(v, bias=0):
    return v + bias


settings = Settings()


def reads(v):
    return helper(v) * settings.doubled + OFFSET + settings.table.get("b", 0) + len("ab")


fast = compiled(reads, fullgraph=True, dynamic=False)
changes = [
    "pass",
    "OFFSET = 5",
    "Settings.gain = 3",
    "settings.gain = 4",
    "settings.table['b'] = 7",
    "helper.__defaults__ = (9,)",
    "len = lambda _: -1",
    "Settings.doubled = property(lambda self: 0)",
]
for count, change in enumerate(changes, 1):
    exec(change)
    for harmless in ("UNREAD += 1", "settings.table['a'] += 1", "settings.other = object()"):
        assert fast(x).tolist() == reads(x).tolist(), change
        exec(harmless)
    expect(graphs=count)
del len  # noqa: F821

fast = compiled(lambda a, b: a + (1 if a is b else 2), fullgraph=True)
assert [fast(x, other)[0].item() for other in (x, x.clone(), x, x.clone())] == [2, 3, 2, 3]
expect(graphs=2)


def append_then_count(first, second, v):
    first.append(0)
    return v * len(second)


def lists():
    shared = []
    return [([], [], x), (shared, shared, x), ([], [], x)]


agree(append_then_count, lists, graphs=2, breaks=0)

Pair = namedtuple("Pair", "left right")


class Kind(enum.Enum):
    UP = 1
    DOWN = -1


@dataclasses.dataclass
class Batch:
    data: torch.Tensor
    kind: Kind


def structured(batch, pair, options):
    assert isinstance(pair, Sequence)
    totals = defaultdict(list)
    for name, item in OrderedDict(options).items():
        totals[name].append(item * batch.kind.value)
    match pair:
        case Pair(left, right):
            scale = functools.partial(torch.mul, other=math.sqrt(4))
            return Pair(scale(batch.data) + left, totals["k"][0] + right)


fast = compiled(structured, fullgraph=True)
for n in range(4):
    arguments = Batch(x * n, Kind.DOWN), Pair(x + n, 1), {"k": x - n}
    assert [t.tolist() for t in fast(*arguments)] == [t.tolist() for t in structured(*arguments)]
expect(graphs=1)

held = torch.ones(2, 3)
fast = compiled(lambda: held * 2, fullgraph=True, dynamic=False)
for change in (
    "held.t_()",
    "held.data = torch.arange(4)",
    "held.data = torch.ones(5)[1:]",
    "held.resize_(2)",
    "torch.add(x, x[:, None], out=held.resize_(0))",
    "held.requires_grad_()",
    "held.detach_()",
    "held[0] += torch.ones(2, requires_grad=True)",
):
    with torch._dynamo.config.patch(recompile_limit=20):
        fast()
        exec(change)
        assert plain(fast()) == plain(held * 2), change

# Layers of one structure share a graph, though each has its own weights.
apply = compiled(lambda layer, v: layer(v), fullgraph=True)
for _ in range(12):
    layer = nn.Sequential(nn.Linear(2, 3), nn.ReLU())
    assert torch.allclose(apply(layer, x), layer(x))
expect(graphs=1)

agree(lambda v: v.to(torch.device("cpu"), v.dtype) + 1, lambda: [(x,), (x + 1,), (x.double(),)], graphs=2)
agree(lambda v, r: v * len(r), lambda: [(x, range(3)), (x, range(3)), (x, range(4))], graphs=2)
agree(lambda v, s: v * (2 in s), lambda: [(x, {1, 2}), (x, {1, 2}), (x, {1})], graphs=2)


# Libraries such as einops find their back ends among the subclasses of a class.
class Backend:
    pass


count = compiled(lambda v: v * len(Backend.__subclasses__()), fullgraph=True)
backends = []
for known in range(3):
    assert plain(count(x)) == plain(count(x)) == plain(x * known)
    backends.append(type("Added", (Backend,), {}))
expect(graphs=3)
