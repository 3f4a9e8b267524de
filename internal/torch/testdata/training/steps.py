"""Each optimizer reaches PyTorch's parameters and state, eagerly, compiled, and across a checkpoint."""

import io

import torch
from checks import same
from recorded import compare
from torch.optim import *

torch.set_default_dtype(torch.float64)

CASES = """
SGD(p, 0.05)
SGD(p, 0.05, momentum=0.9, dampening=0.2, weight_decay=0.1)
SGD(p, torch.tensor([0.01]), momentum=0.8, nesterov=True, maximize=True)
Adam(p, 0.1)
Adam(p, torch.tensor(0.1), (0.5, 0.6), 1e-3, 0.2, amsgrad=True, maximize=True)
AdamW(p, 0.1, fused=True)
AdamW([{'params': p[0], 'weight_decay': 0.5}, {'params': p[1:], 'lr': 0.0}], amsgrad=True)
RMSprop(p)
RMSprop(p, 0.02, 0.9, 1e-4, 0.1, momentum=0.5, centered=True, maximize=True)
Adagrad(p)
Adagrad(p, 0.3, 0.1, 0.2, initial_accumulator_value=0.5, maximize=True)
Adadelta(p)
Adadelta(p, 2.0, 0.5, 1e-2, 0.1, maximize=True)
LBFGS(p, 0.2, max_iter=3, history_size=2)
LBFGS(p, max_iter=1, max_eval=9, line_search_fn='strong_wolfe')
LBFGS(p, 8, max_iter=1, max_eval=12, line_search_fn='strong_wolfe')
LBFGS(p, 0.001, max_iter=2, max_eval=4, line_search_fn='strong_wolfe')
LBFGS(p, 0.01, max_iter=2, maximize=True)
""".strip().splitlines()


def start(case):
    p = [torch.tensor(value, requires_grad=True) for value in ([-1.2, 1.0], 0.3, [5.0])]
    return p, eval(case)


def train(p, optimizer, steps, step=None):
    def closure():
        optimizer.zero_grad()
        loss = (1 - p[0][0]) ** 2 + 2 * (p[0][1] - p[0][0] ** 2) ** 2 + (p[1] * p[0][0]).cos()
        loss.backward()
        return loss.detach()

    for _ in range(steps):
        if step:
            closure()
            step()
        else:
            optimizer.step(closure)


results = {}
for case in CASES:
    params, optimizer = start(case)
    train(params, optimizer, 2)
    file = io.BytesIO()
    torch.save([params, optimizer.state_dict()], file)
    train(params, optimizer, 3)
    state = optimizer.state_dict()
    if isinstance(optimizer, LBFGS):
        state["state"][0].pop("al", None)  # PyTorch's scratch space
    results[case] = [params, state]

    file.seek(0)
    values, state = torch.load(file)
    resumed, optimizer = start(case)
    with torch.no_grad():
        torch._foreach_copy_(resumed, values)
    optimizer.load_state_dict(state)
    train(resumed, optimizer, 3)
    for got, wanted in zip(resumed, params):
        same(got, wanted)

    if not isinstance(optimizer, LBFGS):
        torch.compiler.reset()
        compiled, optimizer = start(case)
        train(compiled, optimizer, 5, torch.compile(optimizer.step, backend="eager"))
        for got, wanted in zip(compiled, params):
            same(got, wanted, tolerance=1e-9)


def through_step(kind, **options):
    """The derivative of a step with respect to the rate, and to the gradient."""
    lr, grad = torch.tensor(0.1, requires_grad=True), torch.tensor([0.5, -2.0], requires_grad=True)
    param = torch.ones(2, requires_grad=True).clone()
    optimizer = kind([param], lr, differentiable=True, **options)
    param.grad = grad * 1
    optimizer.step()
    return torch.autograd.grad(param.square().sum(), [lr, grad])


results["differentiable SGD"] = through_step(SGD, weight_decay=0.1)
results["differentiable Adam"] = through_step(Adam, eps=0.1)
compare(__file__, results)
