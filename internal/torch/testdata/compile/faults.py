"""Finding faults: comparing with eager, shrinking a failing graph to a script, and replaying a failing call."""

import contextlib
import dataclasses
import io
import os
import re
import sys

import torch
from checks import raises
from support import compiled, only_magneto
from torch import nn
from torch._dynamo import config, exc

only_magneto()
config.debug_dir_root = os.path.join(sys.argv[1], "dé bug")
aten = torch.ops.aten


def long_way(x, w):
    for _ in range(5):
        x = (x @ w).sin() + 1
    top, _ = x.tanh().max(1)
    return top.exp().softmax(0) * 2


def arguments():
    torch.manual_seed(0)
    return torch.randn(3, 9), torch.randn(9, 9, requires_grad=True)


def replacing(old, new):
    def backend(module, inputs):
        for node in module.graph.find_nodes(op="call_function", target=old):
            node.target = new
        module.recompile()
        return module

    return backend


def refuses_pair(module, inputs):
    if {aten.tanh.default, aten.exp.default} <= {node.target for node in module.graph.nodes}:
        raise NotImplementedError("tanh and exp together")
    return module


def steep(x):
    """Has tanh's values, and another gradient."""
    return x.tanh() + (x - x.detach())


class FailsBackward(torch.autograd.Function):
    @staticmethod
    def forward(context, x):
        return x.tanh()

    @staticmethod
    def backward(context, grad):
        raise ZeroDivisionError("only in backward")


def fails_backward(x):
    return FailsBackward.apply(x)


def call(backend, function=long_way, args=None, **settings):
    with config.patch(settings):
        return compiled(function, backend=backend)(*(args or arguments()))


# The gradients are compared too, and comparing leaves no trace.
wrong_gradient = replacing(aten.tanh.default, steep)
with raises(exc.BackendCompilerFailed, "the gradient of input 1 differs by up to"):
    call(wrong_gradient, verify_correctness=True)
call(wrong_gradient, verify_correctness=True, repro_forward_only=True)
x, w = arguments()
call("inductor", args=(x, w), verify_correctness=True)
assert w.grad is None

# What is compared is the program that then runs, with its weights folded as they would be anyway.
torch._logging.set_logs(output_code=True)
with torch.no_grad(), contextlib.redirect_stderr(io.StringIO()) as log:
    call("inductor", nn.Sequential(nn.Conv1d(3, 2, 3), nn.BatchNorm1d(2)).eval(), [x[None]], verify_correctness=True)
torch._logging.set_logs()
assert log.getvalue().count("when weights change") == 1


def cancelling(x):
    return (x + 1e6) - 1e6


def in_float64(module, inputs):
    return lambda x: [module(x.double())[0].float()]


call(in_float64, cancelling, [torch.rand(9)], verify_correctness=True)
with raises(exc.BackendCompilerFailed, "output 0 differs"):
    call(in_float64, cancelling, [torch.rand(9)], verify_correctness=True, same_two_models_use_fp64=False)


def scripts_of(backend, **settings):
    with contextlib.redirect_stderr(io.StringIO()) as log, contextlib.suppress(exc.BackendCompilerFailed):
        call(backend, **{"repro_after": "dynamo", **settings})
    return re.findall("is in (.*)", log.getvalue())


def run_script(path):
    """Gives the operators in a script, and the class of what it raises."""
    with open(path, encoding="utf-8") as file:
        text = file.read()
    operators = re.findall(r"aten\.(\w+)", text)
    with config.patch(config.get_config_copy()):
        try:
            exec(compile(text, path, "exec"), {"__file__": path})
        except Exception as error:
            return operators, type(getattr(error, "inner_exception", error)).__name__
    return operators, None


def outcomes(backend, **settings):
    return [run_script(path) for path in scripts_of(backend, **settings)]


assert outcomes(refuses_pair) == [(["tanh", "exp"], "NotImplementedError")]
assert outcomes(replacing(aten.tanh.default, fails_backward), repro_after="aot") == [(["tanh"], "ZeroDivisionError")]
assert outcomes(replacing(aten.tanh.default, fails_backward), repro_forward_only=True) == []
[(whole, error)] = outcomes(refuses_pair, repro_level=1)
assert len(whole) == 20 and error == "NotImplementedError"
assert outcomes("inductor") == outcomes(wrong_gradient) == []
assert outcomes("inductor", repro_level=3) == [(whole, None)]
assert outcomes(wrong_gradient, repro_level=4) == [(["tanh"], "AccuracyError")]
assert outcomes(replacing(aten.exp.default, aten.exp2.default), repro_level=4) == [(["exp"], "AccuracyError")]

with contextlib.redirect_stderr(io.StringIO()) as log:
    result = call(refuses_pair, repro_after="dynamo", suppress_errors=True)
assert "runs eagerly" in log.getvalue() and torch.equal(result, long_way(*arguments()))
with raises(ValueError, "must be one of"):
    config.repro_after = "inductor"


@dataclasses.dataclass
class Options:
    scale: float = 2.0


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer, self.options, self.after = nn.Linear(9, 2), Options(3.0), lambda x: halve(x, 2)

    @property
    def scale(self):
        return self.options.scale

    def forward(self, x, *, shift):
        y = self.after(self.layer(x) * self.scale + shift)
        return y if y.sum() > 0 else -y


def halve(x, times):
    return halve(x / 2, times - 1) if times else x


with config.patch(replay_record_enabled=True):
    try:
        compiled(Net(), fullgraph=True)(x, shift=1)
    except exc.Unsupported as error:
        first = error
assert os.path.basename(first.record_filename) == "Net_Unsupported_0.rec" and "replay(" in first.__notes__[0]
del Net, Options, halve
with raises(exc.Unsupported, "return y if y.sum() > 0 else -y"):
    torch._dynamo.replay(first.record_filename)
with raises(ValueError, "is not a record"):
    torch._dynamo.replay(__file__)

# A failure that is let pass is saved too, and its replay raises.
with contextlib.redirect_stderr(io.StringIO()) as log:
    assert call(refuses_pair, replay_record_enabled=True, suppress_errors=True).shape == (3,)
with raises(exc.BackendCompilerFailed, "together"):
    torch._dynamo.replay(re.search(r"replay\('(.*)'\)", log.getvalue())[1])

# What cannot be saved costs a warning, and not the error.
with contextlib.redirect_stderr(io.StringIO()) as log, raises(exc.BackendCompilerFailed, "together"):
    call(refuses_pair, lambda x, lazy: x.tanh().exp(), (x, (n for n in [])), replay_record_enabled=True)
assert "could not be saved" in log.getvalue()

# A limit that eager mode shares is the program's error, and one that only capture has is Magneto's.
with raises(torch.OutOfMemoryError):
    call("inductor", lambda x: (x.expand(1 << 27, 1 << 27) + 1).contiguous(), [torch.ones(1)])
nested = ()
for _ in range(20000):
    nested = (nested,)
with raises(exc.InternalTorchDynamoError, "suppress_errors"):
    call("inductor", lambda x, items: x * len(items), [x, nested])
with contextlib.redirect_stderr(io.StringIO()) as log:
    assert torch.equal(call("inductor", lambda x, items: x * len(items), [x, nested], suppress_errors=True), x)
assert "runs eagerly" in log.getvalue()

assert (
    outcomes("inductor", function=lambda x, w: torch.cond(x.sum() > 0, x.sin, x.cos), repro_level=3)[0][1]
    == "NotImplementedError"
)
