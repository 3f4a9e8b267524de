"""Python that has state of its own behaves alike in a compiled call, with or without a break in the middle."""

import collections
import contextlib
import dataclasses
import functools
import io
import itertools
import random
import sys
import threading
import types
import weakref

import torch
from support import compiled, plain
from torch import nn

CASES = []
case = CASES.append


class Counted:
    made = 0

    def __init__(self):
        type(self).made += 1


@case
def class_state(x, state, pause):
    kind = state.setdefault("kind", type("Own", (Counted,), {"made": 0}))
    kind()
    pause()
    kind()
    return x * kind.made


@case
def library_containers(x, state, pause):
    recent = state.setdefault("recent", collections.deque(maxlen=2))
    order = state.setdefault("order", collections.OrderedDict(a=1, b=2))
    recent.append(x + len(recent))
    pause()
    order.move_to_end(next(iter(order)))
    state.setdefault("bytes", bytearray()).append(len(recent))
    return list(recent), list(order), bytes(state["bytes"])


@case
def old_iterators(x, state, pause):
    first = next(state.setdefault("count", itertools.count()))
    pause()
    second = next(state.setdefault("list", iter([5, 6, 7])), -1)
    return x * first + second + next(state.setdefault("cycle", itertools.cycle([1, 2])))


@case
def new_iterators(x, state, pause):
    items = itertools.chain(map(torch.neg, [x, x + 1]), itertools.accumulate([x, x]), reversed([x]))
    first = next(items)
    pause()
    return first, list(items)


@case
def memoised(x, state, pause):
    square = state.setdefault("square", functools.lru_cache(lambda n: n * n))
    pause()
    return x * square(len(state)) * square(3), square.cache_info().hits


@case
def bound_arguments(x, state, pause):
    state["add"] = functools.partial(state.get("add", torch.add), other=x * 2)
    pause()
    return state["add"](x)


@case
def local_class(x, state, pause):
    @dataclasses.dataclass
    class Point:
        value: torch.Tensor

    point = Point(x + 1)
    pause()
    return point.value, types.SimpleNamespace(y=x * 2).y


@case
def attributes_of_tensors(x, state, pause):
    y = x + 1
    x.tag = y.tag = [y]
    pause()
    return y.tag[0] is y, x.tag is y.tag, id(y) == id(y.tag[0]), weakref.ref(y)() is y, {y: 1}[y]


@case
def handler(x, state, pause):
    try:
        try:
            raise KeyError(x + 1)
        finally:
            pause()
    except KeyError as error:
        pause()
        return error.args[0] * 2, sys.exception() is error


@case
def delegation(x, state, pause):
    def inner():
        got = yield x + 1
        pause()
        return got * 2

    def outer():
        yield (yield from inner())

    g = outer()
    return next(g), g.send(x), sorted(locals())


@case
def recursion(x, state, pause):
    def down(v, depth):
        pause()
        return v if depth == 0 else down(v + 1, depth - 1) + down(v * 2, depth - 1)

    return down(x, 3)


@case
def modules_inside(x, state, pause):
    layer = state.setdefault("layer", nn.Linear(2, 2))
    handle = layer.register_forward_hook(lambda module, args, out: (pause(), out + 1)[1])
    try:
        return nn.Sequential(layer, nn.Softmax(-1))(x)
    finally:
        handle.remove()


@case
def output_and_chance(x, state, pause):
    with contextlib.redirect_stdout(io.StringIO()) as text:
        print(x + 1)
        pause()
    return text.getvalue(), x * random.random() + torch.rand(2) * random.randint(0, 9)


@case
def nested_compile(x, state, pause):
    inner = state.setdefault("inner", torch.compile(lambda v: (pause(), v * 3)[1], backend="eager"))
    return inner(x + 1) - 1


@case
def other_thread(x, state, pause):
    results, y = [], x + 1
    worker = threading.Thread(target=lambda: results.append(y * 2))
    worker.start()
    while not results:
        pause()
    worker.join()
    return results[0] + 1


def history(function, pause):
    random.seed(0)
    torch.manual_seed(0)
    state = {}
    return [plain(function(torch.tensor([1.0, n]), state, pause)) for n in range(5)]


torch._dynamo.config.recompile_limit = 64
for function in CASES:
    for pause in (lambda: None, torch._dynamo.graph_break):
        expected, found = history(function, pause), history(compiled(function), pause)
        assert expected == found, (function.__name__, expected, found)
