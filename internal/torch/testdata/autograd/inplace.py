import torch
from checks import raises, same
from torch.autograd import gradcheck, gradgradcheck


def through_view(x, w):
    base = x * 1
    before = base[:1]
    base[1:].mul_(w[1:])
    base.t()[0].sin_()
    return base, before * 2, base[0].expand(2, 3)


def into_constant(x, w):
    buffer = torch.zeros(3, 3, dtype=x.dtype)
    row = buffer[1]
    buffer[:2] = x * w
    buffer[:, 0] += w[0, 0]
    return buffer * buffer, row * 1


def with_itself(x, w):
    y = x.clone()
    y.mul_(w).div_(x.detach().abs() * 0 + 2)
    y.unsqueeze_(0)
    y[0, 0].zero_()
    return y


torch.manual_seed(0)
point = [torch.randn(2, 3, dtype=torch.float64, requires_grad=True) for _ in range(2)]
for function in (through_view, into_constant, with_itself):
    assert gradcheck(function, point, check_forward_ad=True)
    assert gradgradcheck(function, point)

x = torch.ones(2, requires_grad=True)
with raises(RuntimeError, "a leaf Variable"):
    x.add_(1)
with raises(RuntimeError, "a view of a leaf"):
    x[0].add_(1)

for write in (lambda y: y.add_(1), lambda y: y[0].add_(1), lambda y: y.detach().zero_()):
    saved = x.exp()
    total = saved.sum()
    write(saved)
    with raises(RuntimeError, "modified by an inplace operation"):
        total.backward()

# What was not saved may be written to, and .data hides a write.
y = x * 2
z = (y + 1).sum() + x.pow(2).sum()
y.add_(1)
x.data.mul_(3)
z.backward()
same(x.grad, [8.0, 8.0])
