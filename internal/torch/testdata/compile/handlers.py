"""The code on both sides of a break compiles while an exception is being handled."""

import traceback

import torch
from support import agree, compiled


def inputs():
    return [(torch.tensor([n, 1.0]),) for n in range(12)]


def simple(v):
    try:
        v = v.sin()
        raise ValueError("no", v)
    except ValueError as error:
        v = v * 2
        torch._dynamo.graph_break()
        return v + error.args[1]


agree(simple, inputs, graphs=2, breaks=1)


def native(v):
    try:
        v = v + 1
        return v.missing
    except AttributeError as error:
        torch._dynamo.graph_break()
        return v * 2, error.name


agree(native, inputs, graphs=2, breaks=1)


def story(error):
    if error is None:
        return None
    lines = [(entry.name, entry.lineno) for entry in traceback.extract_tb(error.__traceback__)]
    lines = [line for line in lines if line[0] in ("deep", "inner", "chained")]
    return repr(error), lines, story(error.__cause__), story(error.__context__)


def deep(v):
    torch._dynamo.graph_break()
    last = v + 1
    raise KeyError(last.dim())


def inner(v, kept):
    torch._dynamo.graph_break()
    try:
        raise OSError(2, "gone")
    except OSError as error:
        kept.append(error)
    return v * 3


def chained(v, kept):
    try:
        try:
            deep(v.cos())
        except KeyError as error:
            kept.append(error)
            v = inner(v + 1, kept)
            raise TypeError("again") from error
    except TypeError as error:
        v = v - 1
        torch._dynamo.graph_break()
        kept.append(error)
    return v / 2


def observe(function, v):
    kept = []
    result = function(v, kept)
    assert kept[1].__context__ is kept[0] is kept[2].__cause__
    last = kept[0].__traceback__.tb_next.tb_frame.f_locals["last"]
    return result.tolist(), [round(n, 4) for n in last.tolist()], kept[1].errno, [story(error) for error in kept]


fast = compiled(chained)
with torch._dynamo.config.patch(error_on_recompile=True):
    for (v,) in inputs()[:3]:
        v = v.float()
        assert observe(fast, v) == observe(chained, v)
for n in range(2):
    try:
        raise IndexError(n)
    except IndexError:
        assert observe(fast, v) == observe(chained, v)


def raise_again(error):
    try:
        raise error
    except ValueError:
        torch._dynamo.graph_break()


# Recording leaves no entry in the traceback of an older exception.
old, fast = ValueError(), compiled(raise_again)
for count in (1, 2, 3):
    fast(old)
    assert len(traceback.extract_tb(old.__traceback__)) == count
