import torch
from checks import raises, same


class Reverse(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x

    @staticmethod
    def backward(ctx, grad):
        return -grad


x = torch.ones(3, 2, requires_grad=True)

# A write that the base's history would miss is refused, before it changes anything.
base = x * 1
with torch.no_grad():
    row = base[0]
for write in (lambda: row.mul_(2), lambda: row.mul_(x[1]), lambda: row[1:].zero_(), lambda: row.copy_(x[1])):
    with raises(RuntimeError, "created in no_grad mode"):
        write()
with raises(RuntimeError, "custom Function"):
    Reverse.apply(base).mul_(2)
with raises(RuntimeError, "leaf Variable"):
    torch.view_as_complex(x).mul_(2j)
same(base, x)

with torch.no_grad():
    row.mul_(2)
row.detach().mul_(2)
row.data.mul_(2)
assert base[0].tolist() == [8, 8]


def through_complex(x):
    pairs = x * 1
    torch.view_as_complex(pairs[1:]).mul_(2j)
    numbers = torch.zeros(3, dtype=torch.complex128)
    numbers.real.copy_(pairs[:, 0])
    numbers.imag.add_(pairs[:, 1] * 3)
    return numbers.abs()


point = torch.arange(1.0, 7.0, dtype=torch.float64).view(3, 2).requires_grad_()
assert torch.autograd.gradcheck(through_complex, point)
assert torch.autograd.gradcheck(torch.compile(through_complex), point)


@torch.compile
def write_then_read(whole, part):
    whole.mul_(3)
    return part * 1


for _ in range(3):
    base = x * 1
    (grad,) = torch.autograd.grad(write_then_read(base, base[0]).sum(), x)
    assert grad.tolist() == [[3, 3], [0, 0], [0, 0]]

rotate = torch.compile(lambda numbers: numbers.mul_(2j))
for _ in range(3):
    base = x * 1
    rotate(torch.view_as_complex(base))
    assert torch.autograd.grad(base.sum(), x)[0].tolist() == [[2, -2]] * 3
