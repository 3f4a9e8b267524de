import torch
from checks import raises, same
from torch.autograd import Function, gradcheck, gradgradcheck
from torch.autograd.graph import saved_tensors_hooks
from torch.utils.checkpoint import checkpoint


class Cube(Function):
    @staticmethod
    def forward(ctx, x, scale):
        ctx.save_for_backward(x)
        ctx.save_for_forward(x)
        ctx.scale = scale
        order = x.argsort()
        ctx.mark_non_differentiable(order)
        return x**3 * scale, order

    @staticmethod
    def backward(ctx, grad, _):
        return grad * 3 * ctx.saved_tensors[0] ** 2 * ctx.scale, None

    @staticmethod
    def jvp(ctx, tangent, _):
        return tangent * 3 * ctx.saved_tensors[0] ** 2 * ctx.scale, None


class Reverse(Function):
    @staticmethod
    def forward(x):
        return x.view_as(x)

    @staticmethod
    def setup_context(ctx, inputs, output):
        pass

    @staticmethod
    def backward(ctx, grad):
        return -grad


class Double(Function):
    @staticmethod
    def forward(ctx, x):
        ctx.mark_dirty(x)
        return x.mul_(2)

    @staticmethod
    def backward(ctx, grad):
        return grad * 2


x = torch.tensor([2.0, -1.0], dtype=torch.float64, requires_grad=True)
assert gradcheck(Cube.apply, (x, 0.5), check_forward_ad=True) and gradgradcheck(Cube.apply, (x, 0.5))
assert type(Cube.apply(x, 1)[0].grad_fn).__name__ == "CubeBackward"
assert not gradcheck(Reverse.apply, x, raise_exception=False)
same(torch.autograd.grad(Reverse.apply(x).sum(), x)[0], [-1.0, -1.0])

y = x * 1
assert Double.apply(y) is y
same(torch.autograd.grad(y.sum(), x)[0], [2.0, 2.0])

with saved_tensors_hooks(lambda tensor: tensor.tolist(), lambda values: torch.tensor(values).double()):
    y = x * x
same(torch.autograd.grad(y.sum(), x)[0], [4.0, -2.0])

calls = []


def noisy(value):
    calls.append(1)
    return (value * torch.rand_like(value)).sin()


grads = []
for run in (noisy, lambda value: checkpoint(noisy, value, use_reentrant=False)):
    torch.manual_seed(1)
    grads += torch.autograd.grad(run(x).sum(), x)
assert torch.equal(*grads) and len(calls) == 3

with torch.autograd.set_detect_anomaly(True), raises(RuntimeError, "'SqrtBackward0' returned nan"):
    x.sqrt().sum().backward()
