"""Custom functions, saved-tensor hooks and whole training steps stay in the graph, and give eager's gradients."""

import torch
from checks import raises, same
from support import MAGNETO, compiled, expect, plain
from torch import nn
from torch._dynamo import config
from torch.autograd.function import Function, once_differentiable
from torch.autograd.graph import saved_tensors_hooks
from torch.utils.checkpoint import checkpoint

BACKENDS = ("inductor", "eager", lambda module, inputs: module)


def gradients(function, size, order):
    x = torch.linspace(-1, 1, size, requires_grad=True)
    results = [function(x)]
    for _ in range(order):
        results += torch.autograd.grad(results[-1].square().sum(), x, create_graph=order > 1)
    return plain(results)


def agree(function, order=1, backends=BACKENDS, breaks=0):
    for backend in backends:
        fast = compiled(function, fullgraph=not breaks, backend=backend)
        for size in (4, 6, 8):
            assert gradients(fast, size, order) == gradients(function, size, order), (function, backend, size)
        expect(graphs=None if breaks else 2)


class Scaled(Function):
    """Its backward is not the true derivative, so the forward's own tape would not pass."""

    @staticmethod
    def forward(ctx, x, factor):
        result = x.exp()
        ctx.save_for_backward(x, result)
        ctx.factor, ctx.shape = factor, x.shape
        return result

    @staticmethod
    def backward(ctx, grad):
        x, result = ctx.saved_tensors
        return (grad * result * ctx.factor + x).view(-1, 2).reshape(ctx.shape), None


class Reversed(Function):
    @staticmethod
    def forward(x):
        return x.view_as(x)

    @staticmethod
    def setup_context(ctx, inputs, output):
        pass

    @staticmethod
    def backward(ctx, grad):
        return -grad


class Sorted(Function):
    @staticmethod
    def forward(ctx, x):
        values, indices = x.sort(descending=True)
        ctx.mark_non_differentiable(indices)
        ctx.save_for_backward(indices)
        return values, indices, x * 2

    @staticmethod
    @once_differentiable
    def backward(ctx, grad, unused, other):
        return torch.zeros_like(grad).index_add_(0, ctx.saved_tensors[0], grad) + other * 3


agree(lambda x: Scaled.apply(x * 2, 0.5).sin(), order=2)
agree(lambda x: Reversed.apply(x) * x, order=2)
agree(lambda x: Sorted.apply(x)[0] * 2)
agree(lambda x: Sorted.apply(x)[2] + Sorted.apply(x * x)[1])
if MAGNETO:
    with raises(NotImplementedError, "create_graph=True"):
        gradients(compiled(lambda x: Sorted.apply(x)[0]), 4, 2)

calls = []


class Counted(Function):
    @staticmethod
    def forward(ctx, x):
        return x * 2

    @staticmethod
    def backward(ctx, grad):
        calls.append(len(grad))
        return grad * 5


class Branching(Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x * 2 if x.sum() > -1 else x

    @staticmethod
    def backward(ctx, grad):
        return grad * ctx.saved_tensors[0]


# A backward with an effect must run once for each pass, so it breaks the graph. A forward may break by itself.
agree(lambda x: Counted.apply(x + 1) + 1, backends=["inductor"], breaks=1)
assert calls == [4, 4, 6, 6, 8, 8]
agree(lambda x: Branching.apply(x + 1) + 1, breaks=1)


def rounded(x):
    with saved_tensors_hooks(lambda t: (t.dtype, t.bfloat16()), lambda packed: packed[1].to(packed[0])):
        return (x * 1.234).sin() * x


def rounded_with_break(x):
    scale = x.detach().abs().max()
    with saved_tensors_hooks(lambda t: (t / scale).bfloat16(), lambda packed: packed.float() * scale):
        y = x.sin()
        torch._dynamo.graph_break()
        return y * x


agree(rounded, backends=BACKENDS[:2])
agree(rounded_with_break, breaks=1)
for breaks in (0, 1):
    agree(lambda x: checkpoint(lambda t: t.sin() * t, x, use_reentrant=False) + 1, breaks=breaks)


def train(wrap, make_optimizer):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(3, 8), nn.BatchNorm1d(8), nn.Tanh(), nn.Linear(8, 1))
    model[0].bias.requires_grad_(False)
    optimizer = make_optimizer(model.parameters())

    def step(x):
        optimizer.zero_grad()
        loss = (model(x) - x.sum(1, keepdim=True)).square().mean()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        return loss

    step = wrap(step)
    losses = [step(torch.randn(5, 3)) for _ in range(8)]
    with raises(RuntimeError, "second time"):
        losses[-1].backward()
    return [*losses, *model.state_dict().values(), model[0].weight.grad]


with config.patch(compiled_autograd=True):
    for make in (lambda p: torch.optim.SGD(p, 0.1, momentum=0.9), lambda p: torch.optim.AdamW(p, 0.01)):
        for backend in BACKENDS:
            found = train(lambda step, backend=backend: compiled(step, fullgraph=True, backend=backend), make)
            assert not MAGNETO or torch._dynamo.utils.counters["stats"]["unique_graphs"] <= 3
            for actual, expected in zip(found, train(lambda step: step, make), strict=True):
                same(actual, expected, tolerance=1e-4)

    def accumulate(w):
        (w * w).sum().backward()
        return w.grad * 1

    # Gradients add up, and a hook or a history that comes later is heeded.
    fast, w = compiled(accumulate), torch.ones(2, requires_grad=True)
    assert [fast(w).tolist() for _ in range(3)] == [[2, 2], [4, 4], [6, 6]]
    expect(graphs=2, breaks=0)
    w.register_hook(lambda grad: grad * 10)
    assert fast(w).tolist() == w.grad.tolist() == [26, 26]
    fast, w = compiled(lambda t: (t * t).sum().backward()), torch.ones(2, requires_grad=True)
    fast(torch.ones(2, requires_grad=True))
    fast(w * 3)
    assert w.grad.tolist() == [18, 18]

fast, w = compiled(accumulate), torch.ones(2, requires_grad=True)
assert fast(w).tolist() == [2, 2]
expect(breaks=1)
