"""cond and while_loop choose inside one graph, and run only what they choose."""

import torch
from checks import raises, same
from support import MAGNETO, agree, compiled, expect
from torch._dynamo import exc

BACKENDS = ("inductor", "aot_eager", "eager", lambda module, inputs: module)
weight = torch.tensor([[1.0, 2], [3, 4]])


def signs():
    return [(torch.ones(2),), (-torch.ones(2),), (torch.tensor([3.0, 4]),)]


def branch(x):
    return torch.cond(x.sum() > 0, lambda t: (t @ weight, t + 1), lambda t: (t - 10, t.cos()), (x,))


def nested(x):
    def inner(t):
        return torch.cond(t.max() > 2, torch.sin, torch.cos, (t,))

    return torch.cond(x.sum() > 0, inner, torch.neg, (x,)) * 2


def loop(x):
    return torch.while_loop(lambda i, t: t.abs().sum() < 100, lambda i, t: (i + 1, t @ weight), (torch.tensor(0), x))


for backend in BACKENDS:
    for function in (branch, nested, loop):
        agree(function, signs, graphs=1, breaks=0, fullgraph=True, backend=backend)

agree(nested, lambda: [(torch.full((n,), n - 4.0),) for n in range(2, 9)], graphs=2, fullgraph=True)

if MAGNETO:
    # The branch that is not taken neither fails nor puts NaN in the gradient.
    pick = compiled(lambda x, i: torch.cond(i < 2, lambda: x[i[None]].sqrt(), lambda: x[:1] * 3), fullgraph=True)
    x = torch.tensor([-1.0, 4], requires_grad=True)
    for index, value, gradient in [(1, [2], [0, 0.25]), (7, [-3], [3, 0])]:
        result = pick(x, torch.tensor(index))
        same(result, value)
        same(torch.autograd.grad(result.sum(), x)[0], gradient)
    with raises(IndexError):
        pick(x, torch.tensor(-9))

    def power(x):
        return torch.while_loop(lambda t: t < 20, lambda t: (t * x,), (x * 1,))[0]

    x = torch.tensor(3.0, requires_grad=True)
    (first,) = torch.autograd.grad(compiled(power, fullgraph=True)(x), x, create_graph=True)
    assert (first.item(), torch.autograd.grad(first, x)[0].item()) == (27, 18)

    def noisy(x):
        return torch.cond(x.sum() > 0, lambda: torch.rand(2), lambda: x * 1) + torch.rand(2)

    draws = []
    for function in (noisy, compiled(noisy, fullgraph=True)):
        torch.manual_seed(0)
        draws.append([function(*args).tolist() for args in signs()])
    assert draws[0] == draws[1]

    # What cannot be one graph breaks, and is still right.
    seen = []
    for impure in [
        lambda x: torch.cond(x.sum() > 0, lambda: seen.append(1) or x + 1, lambda: x - 1),
        lambda x: torch.cond(x.sum() > 0, lambda: x.add_(1) * 1, lambda: x - 1),
        lambda x: torch.cond(x.sum() > 0, lambda: x[:1] * 2, lambda: x - 1),
        lambda x: torch.while_loop(lambda i, t: t.sum() < 9 + i, lambda i, t: (i + 1, t.abs() * 2), (0, x)),
    ]:
        agree(impure, signs)
        with raises(exc.UncapturedHigherOrderOpError, "Hint:"):
            compiled(impure, fullgraph=True)(torch.ones(2))
    assert seen == [1] * 4
    for other in (torch.sum, torch.Tensor.long, lambda x: (x + 1, x + 2)):
        with raises(exc.TorchRuntimeError, "differ in nesting, dtype or number of dimensions"):
            compiled(lambda x, f: torch.cond(x.sum() > 0, torch.sin, f, (x,)), fullgraph=True)(torch.ones(2), other)
    with raises(exc.CondOpArgsMismatchError):
        compiled(lambda x: torch.cond(x.sum() > 0, torch.sin, torch.cos, x))(torch.ones(2))
    compiled(lambda x: torch.cond(len(x) > 1, torch.sin, torch.cos, (x,)), fullgraph=True)(torch.ones(2))
    expect(graphs=1)

with raises(RuntimeError):
    torch.cond(torch.ones(2) > 0, torch.sin, torch.cos, (torch.ones(2),))
