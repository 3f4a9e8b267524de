"""Every reason in the registry can be provoked, and its error says what, why, where and what to do."""

import pickle
import time
import traceback

import torch
from support import compiled, only_magneto
from torch._dynamo import config, exc, utils

only_magneto()


class Opaque(torch.Tensor):
    pass


class Dirty(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.mark_dirty(x)
        return x.add_(1)


REASONS = torch._C._break_reasons()


def reason_for(function, backend="inductor", **settings):
    """Gives the number of the break that fullgraph refuses."""
    with config.patch(settings):
        try:
            compiled(function, fullgraph=True, backend=backend)(torch.ones(2, requires_grad=True) * 1)
        except exc.TorchDynamoException as error:
            message, copy = str(error), pickle.loads(pickle.dumps(error))
            number = int(message.split()[2])
            assert (error.gb_type, type(error).__name__) == REASONS[number][:2]
            assert utils.counters["graph_break_reasons"] == {error.gb_type: 1}
            assert all(part in message for part in ("Explanation:", "Hint:", "from user code", "reasons.py")), message
            assert "<embedded>" not in "".join(traceback.format_exception(error))
            assert (type(copy), str(copy), copy.real_stack.format()) == (
                type(error),
                message,
                error.real_stack.format(),
            )
            return number
    return None


def reasons_in(function):
    return [found.number for found in torch._dynamo.explain(function)(torch.ones(2)).break_reasons]


def looping(x):
    table = {"a": 1, "b": 2, "c": 3}
    del table["a"]
    for _ in table:
        torch._dynamo.graph_break()


def failing(x):
    raise ValueError("no operator is at fault")


opaque = torch.ones(2).as_subclass(Opaque)
found = [
    reason_for(lambda x: torch._dynamo.graph_break()),
    reason_for(lambda x: x if x.sum() > 0 else -x),
    *reasons_in(lambda x: x.sum().item()),
    reason_for(lambda x: print("no tensor")),
    reason_for(lambda x: x.sum().backward()),
    reason_for(lambda x: x.sum().backward(), compiled_autograd=True),
    reason_for(lambda x: torch.cond(x.sum() > 0, lambda: x[:1] + 1, x.sin)),
    reason_for(lambda x: Dirty.apply(x * 2)),
    reason_for(lambda x: x.grad_fn),
    reason_for(lambda x: x.unsqueeze_(0)),
    reason_for(lambda x: type("Made", (), {})()),
    reason_for(lambda x: x + opaque, nontraceable_tensor_subclasses={Opaque}),
    reason_for(lambda x: torch.func.jvp(torch.sin, (x,), (x,)), backend=lambda module, inputs: module),
    reason_for(lambda x: time.time()),
    reason_for(lambda x: x if x.sum().item() > 0 else -x),
    reason_for(lambda x: torch.cond(x.sum() > 0, x.sin, lambda: x + torch.ones(3))),
    reason_for(lambda x: setattr(opaque, "__class__", Opaque)),
    reasons_in(looping)[1],
    *reasons_in(lambda x: torch.ones(2, requires_grad=True) * x),
]
assert found == list(REASONS), found

# A reason is where the break comes from, whatever words the program puts in its text.
assert reason_for(lambda x: torch._dynamo.graph_break("torch.cond needs the data in a tensor")) == 1
assert reason_for(lambda x: type("record_function", (), {})()) == 11
assert reason_for(lambda x: repr(x)) == 4
assert reason_for(lambda x: torch.cond(x.sum() > 0, torch.sin, failing, (x,))) == 7
assert {reason_for(use) for use in (lambda x: x._base, lambda x: x.register_hook(abs), lambda x: x.retain_grad())} == {
    9
}
assert reason_for(lambda x: torch.ones(2, requires_grad=True) * x) is None


class Unpicklable(Exception):
    def __init__(self, first, second):
        super().__init__(first + second)


copy = pickle.loads(pickle.dumps(exc.BackendCompilerFailed(reason_for, Unpicklable("w", "hy"))))
assert str(copy.inner_exception) == "Unpicklable: why"

special = (exc.UserError, exc.BackendCompilerFailed)
classes = [kind for kind in vars(exc).values() if isinstance(kind, type) and issubclass(kind, Exception)]
for error in [
    exc.UserError(exc.UserErrorType.ANTI_PATTERN, "why"),
    exc.BackendCompilerFailed(reason_for, ValueError("why")),
    exc.SpeculationRestartAnalysis("why", restart_reason="again"),
    *(kind("why") for kind in classes if kind not in special),
]:
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), repr(vars(copy))) == (type(error), str(error), repr(vars(error)))
    assert "why" in str(copy)
