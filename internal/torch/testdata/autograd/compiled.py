"""A compiled call has eager's gradients, whichever way they are asked for."""

import sys

import torch
from checks import raises, same

# PyTorch's own compiler gives up on several of these, so there the test only checks itself.
compile = torch.compile if sys.implementation.name == "magneto" else lambda function, fullgraph: function


def heads(a, b):
    hidden = (a @ b).tanh()
    return hidden, (hidden * hidden).sum(), b.exp().sum()


def views(a, b):
    base = a * b
    base[0].mul_(b[1])
    return base[:1], base.t(), a[1]


def writes(a, b):
    a = a * 1
    return a.mul_(b), (a + 1).sin(), b


def all_outputs(outputs, inputs):
    return torch.autograd.grad(sum(y.square().sum() for y in outputs), inputs)


def one_at_a_time(outputs, inputs):
    return [g for y in outputs for g in torch.autograd.grad(y.sum(), inputs, retain_graph=True, allow_unused=True)]


def second_order(outputs, inputs):
    slopes = torch.autograd.grad(sum(y.square().sum() for y in outputs), inputs, create_graph=True)
    return torch.autograd.grad(sum(slope.sin().sum() for slope in slopes), inputs)


def between_outputs(outputs, inputs):
    return torch.autograd.grad(outputs[1].sum(), [outputs[0], *inputs], allow_unused=True)


def after_a_write(outputs, inputs):
    if outputs[0]._base is not None:
        outputs[0].mul_(3)
    return all_outputs(outputs, inputs)


def leaves(seed):
    torch.manual_seed(seed)
    return [torch.randn(3, 3, dtype=torch.float64, requires_grad=True) for _ in range(2)]


for function in (heads, views, writes):
    compiled = compile(function, fullgraph=True)
    for seed, ask in enumerate((all_outputs, one_at_a_time, second_order, between_outputs, after_a_write)):
        results = []
        for run in (function, compiled):
            inputs = leaves(seed)
            results.append(ask(run(*inputs), inputs))
        for expected, actual in zip(*results, strict=True):
            assert (expected is None) == (actual is None), (function, ask)
            if expected is not None:
                same(actual, expected, tolerance=1e-12)

compiled = compile(heads, fullgraph=True)
a, b = leaves(0)
_, first, second = compiled(a, b)
first.backward()
second.backward()
with raises(RuntimeError, "second time"):
    first.backward()

_, first, _ = compiled(a, b)
with torch.no_grad():
    a.add_(1)
with raises(RuntimeError, "modified by an inplace operation"):
    first.backward()

# A pass neither runs nor frees what lies behind the inputs that its outputs do not depend on.
apart = compile(lambda p, q: (p.sin(), q.cos()), fullgraph=True)
a, b = leaves(0)
left, right = apart(a.exp(), b.exp())
left.sum().backward()
right.sum().backward()
same(b.grad, -b.exp().sin() * b.exp(), tolerance=1e-12)

spoiled = a.exp()
left, right = apart(spoiled * 1, b.exp())
product = (left * right.detach()).sum() + right.sum()
with torch.no_grad():
    spoiled.add_(1)
same(torch.autograd.grad(product, b)[0], b.grad, tolerance=1e-12)

# A view made under no_grad refuses writes after it has left a compiled call, and on entering one.
a, _ = leaves(0)
with torch.no_grad():
    window = compile(lambda p: (p + 1, p[0]), fullgraph=True)(a)[1]
with raises(RuntimeError, "created in no_grad mode"):
    window.mul_(2)

halve = compile(lambda p: p.mul_(0.5), fullgraph=False)
halve(torch.ones(3, dtype=torch.float64))
with raises(RuntimeError, "created in no_grad mode"):
    halve(window)


def tries(p):
    try:
        p.mul_(2)
    except RuntimeError:
        return "refused", p + 1
    return "written", p + 1


# A refusal that the function catches is not remembered for a tensor that allows the write.
compiled = compile(tries, fullgraph=False)
plain = torch.ones(3, dtype=torch.float64)
for argument, outcome in [(window, "refused"), (plain, "written"), (a, "refused"), (a * 1, "written")] * 2:
    assert compiled(argument)[0] == outcome


class Reverse(torch.autograd.Function):
    @staticmethod
    def forward(ctx, p):
        return p.view_as(p)

    @staticmethod
    def backward(ctx, grad):
        return -grad


# A custom function's result that aliases its input refuses writes, inside a compiled call and after it.
reverse = compile(lambda p: Reverse.apply(p), fullgraph=True)
same(torch.autograd.grad(reverse(a * 1).sum(), a)[0], -torch.ones_like(a))
with raises(RuntimeError, "custom Function"):
    reverse(a * 1).mul_(2)
with raises(RuntimeError, "custom Function"):
    compile(lambda p: Reverse.apply(p).mul_(2), fullgraph=False)(a * 1)
