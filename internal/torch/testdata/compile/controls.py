"""Controls of what capture does with one function, and the error of an operator that refuses its arguments."""

import pickle

import torch
from checks import raises
from support import MAGNETO
from torch import _dynamo
from torch._dynamo import exc

x = torch.ones(2, 3)


def square(x):
    return x @ x


def tolerant(x):
    try:
        return square(x)
    except RuntimeError:
        return x


with raises(IndexError):
    torch.compile(lambda x: x.sum(4), fullgraph=True, backend="eager")(x)
if MAGNETO:
    try:
        outcome = torch.compile(square, fullgraph=True)(x)
    except RuntimeError as error:
        outcome = error
    assert type(outcome) is RuntimeError and "mat1 and mat2 shapes cannot be multiplied" in str(outcome)
    assert torch.compile(tolerant, fullgraph=True)(x) is x


@_dynamo.forbid_in_graph
def forbidden(x):
    return x + 1


assert forbidden(x).eq(2).all()
for _ in range(2):
    with raises(AssertionError, "Attempt to trace forbidden callable"):
        torch.compile(lambda x: forbidden(x * 2), backend="eager")(x)


def subtracts(x):
    return torch.sub(x + 1, 1) * 2


_dynamo.disallow_in_graph(torch.sub)
assert _dynamo.explain(subtracts)(x).graph_count == 2
assert torch.compile(subtracts, backend="eager")(x).eq(2).all()
_dynamo.allow_in_graph(torch.sub)
assert _dynamo.explain(subtracts)(x).graph_count == 1

log = []


def logging_backend(module, inputs):
    log.append("compiled")
    return lambda *args: log.append("ran") or module(*args)


_dynamo.reset()
torch.compile(subtracts, backend=logging_backend)(x)
for argument in (x, x.long()):
    assert _dynamo.run(subtracts)(argument).eq(2).all()
assert log == ["compiled", "ran", "ran"]

traced = _dynamo.nonstrict_trace(subtracts)
assert torch.compile(lambda x: traced(x), fullgraph=True, backend="eager")(x).eq(2).all()
assert pickle.loads(pickle.dumps([torch.Tensor.add, torch.add])) == [torch.Tensor.add, torch.add]

assert _dynamo.is_dynamo_supported() and "Function" in _dynamo.explain(subtracts)(x).compile_times
assert exc.observed_exception_map[KeyError] is exc.get_dynamo_observed_exception(KeyError) is exc.ObservedKeyError
assert exc.get_dynamo_observed_exception(OSError).__name__ == "ObservedOSErrorError"
with raises(exc.Unsupported, "Hint: mend it"):
    exc.unimplemented(gb_type="A kind", context="here", explanation="why", hints=["mend it"])

counted = exc.Unsupported("a message")
counted.add_to_stats("mine")
assert _dynamo.utils.counters["mine"]["a message"] == 1
counted.remove_from_stats()
assert not _dynamo.utils.counters["mine"]
