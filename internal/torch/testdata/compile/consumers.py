"""The code on both sides of a break compiles when a native consumes the generator that it is in."""

import traceback

import torch
from checks import raises
from support import MAGNETO, agree, compiled, only_magneto


def inputs():
    return [(torch.tensor([n, 1.0]), []) for n in (1.0, -3.0, 2.0, -5.0)]


def gen(v, log):
    for _ in range(3):
        v = v * 2
        torch._dynamo.graph_break()
        log.append(("compiled", torch.compiler.is_compiling() or not eager_is_over))
        yield v + 1


eager_is_over = False


class Noisy:
    def __init__(self, log, n):
        self.log, self.n = log, n

    def __radd__(self, other):
        self.log.append("add")
        return other + self.n

    def __hash__(self):
        self.log.append("hash")
        return self.n

    def __repr__(self):
        return "Noisy"


def unpack(v, log):
    a, b, c = gen(v, log)
    first, *rest = gen(v, log)
    return a + b + c, first, rest


def extend(v, log):
    items = [v]
    items.extend(gen(v, log))
    return items


def fails(consume):
    def run(v, log):
        try:
            consume(gen(v, log))
        except (TypeError, ValueError) as error:
            return str(error), [entry.name for entry in traceback.extract_tb(error.__traceback__)]

    return run


def too_many(items):
    (_,) = items


for case in [
    lambda v, log: sum(y.sin() for y in gen(v, log)),
    lambda v, log: sum(gen(v, log), start=v),
    lambda v, log: sum(Noisy(log, 2) for _ in gen(v, log)),
    lambda v, log: sum(n for _ in gen(v, log) for n in (1e100, 0.1, -1e100)),
    lambda v, log: v * sum(y[0].item() for y in gen(v, log)),
    lambda v, log: list(gen(v, log)),
    lambda v, log: tuple(sum(gen(y, log)) for y in gen(v, log)),
    lambda v, log: len(set(Noisy(log, 1) for _ in gen(v, log))),  # noqa: C401
    lambda v, log: {0, *(y.dim() for y in gen(v, log))},
    lambda v, log: dict((("k", y) for y in gen(v, log)), other=1),
    lambda v, log: any(y[0] > 4 for y in gen(v, log)),
    lambda v, log: all(y[0] < 4 for y in gen(v, log)),
    lambda v, log: min(y[0] for y in gen(v, log)),
    lambda v, log: max(gen(v, log), key=lambda y: log.append("key") or y[0]),
    lambda v, log: max((y for y in gen(v, log) if y is None), default=7),
    lambda v, log: sorted(gen(v, log), key=lambda y: y.dim(), reverse=True),
    lambda v, log: "-".join(str(y.shape) for y in gen(v, log)),
    lambda v, log: torch.stack([v, *gen(v, log)]),
    lambda v, log: torch.addcmul(*gen(v, log), value=2),
    unpack,
    extend,
]:
    eager_is_over = False
    agree(case, inputs)
    eager_is_over, log = True, []
    compiled(case)(torch.ones(2), log)
    assert not MAGNETO or ("compiled", False) not in log, case.__code__.co_firstlineno

eager_is_over = False
for consume in [too_many, dict, "".join, lambda items: dict((1, 2) if y[0] < 4 else (1,) for y in items)]:  # noqa: C402
    agree(fails(consume), lambda: [(torch.ones(3), []) for _ in range(3)])

only_magneto()
log = []
with raises(torch._dynamo.exc.Unsupported, "graph_break"):
    compiled(lambda v: log.append(1) or sum(gen(v, log)), fullgraph=True)(torch.ones(1))
assert log == []
