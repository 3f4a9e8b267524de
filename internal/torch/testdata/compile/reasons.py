"""Every reason in the registry can be provoked, and its error says what, why, where and what to do."""

import pickle
import time

import torch
from support import compiled, only_magneto
from torch._dynamo import config, exc

only_magneto()


class Opaque(torch.Tensor):
    pass


class Dirty(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.mark_dirty(x)
        return x.add_(1)


def reason_for(function, backend="inductor", **settings):
    with config.patch(settings):
        try:
            compiled(function, fullgraph=True, backend=backend)(torch.ones(2, requires_grad=True) * 1)
        except exc.TorchDynamoException as error:
            message, copy = str(error), pickle.loads(pickle.dumps(error))
            assert all(part in message for part in ("Explanation:", "Hint:", "from user code", "lambda x")), message
            assert "<embedded>" not in message
            assert (type(copy), str(copy), copy.real_stack[-1].name) == (
                type(error),
                message,
                error.real_stack[-1].name,
            )
            return int(message.split()[2])
    return torch._dynamo.explain(function)(torch.ones(2)).break_reasons[0].number


opaque = torch.ones(2).as_subclass(Opaque)
found = [
    reason_for(lambda x: torch._dynamo.graph_break()),
    reason_for(lambda x: x if x.sum() > 0 else -x),
    reason_for(lambda x: x.sum().item()),
    reason_for(lambda x: print(x)),
    reason_for(lambda x: x.sum().backward()),
    reason_for(lambda x: x.sum().backward(), compiled_autograd=True),
    reason_for(lambda x: torch.cond(x.sum() > 0, x.sum, x.sin)),
    reason_for(lambda x: Dirty.apply(x * 2)),
    reason_for(lambda x: x.grad_fn),
    reason_for(lambda x: x.unsqueeze_(0)),
    reason_for(lambda x: type("Made", (), {})()),
    reason_for(lambda x: x + opaque, nontraceable_tensor_subclasses={Opaque}),
    reason_for(lambda x: torch.func.jvp(torch.sin, (x,), (x,)), backend=lambda module, inputs: module),
    reason_for(lambda x: time.time()),
]
assert found == list(range(1, torch._C._break_reason("anything else")[0] + 1)), found

for error in [
    exc.UserError(exc.UserErrorType.ANTI_PATTERN, "why"),
    exc.BackendCompilerFailed(reason_for, ValueError("why")),
    exc.InvalidBackend("why"),
    exc.TorchRuntimeError("why"),
    exc.SpeculationRestartAnalysis("why", restart_reason="again"),
    exc.ObservedKeyError("why"),
    exc.FailOnRecompileLimitHit("why"),
]:
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), repr(vars(copy))) == (type(error), str(error), repr(vars(error))) and "why" in str(
        copy
    )
