"""Operators that a program defines."""

import torch
from checks import raises, same


@torch.library.custom_op("shop::scale", mutates_args=())
def scale(x: torch.Tensor, factor: float = 3.0) -> torch.Tensor:
    return x * factor


@scale.register_fake
def _(x, factor=3.0):
    return torch.empty_like(x)


def remember(ctx, inputs, output):
    ctx.factor = inputs[1]


x = torch.ones(2, requires_grad=True)
same(torch.ops.shop.scale.default(x.detach(), 2.0), [2.0, 2.0])
with raises(RuntimeError, "no autograd formula"):
    scale(x).sum().backward()
scale.register_autograd(lambda ctx, grad: (grad * ctx.factor * 10, None), setup_context=remember)
torch.ops.shop.scale(x).sum().backward()
same(x.grad, [30.0, 30.0])
same(torch.compile(lambda x: scale(x) + 1, backend="eager", fullgraph=True)(x.detach()), [4.0, 4.0])

library = torch.library.Library("workshop", "DEF")
library.define("square(Tensor x) -> Tensor")
library.impl("square", lambda x: x + 100, "CUDA")
with raises(NotImplementedError, "workshop::square"):
    torch.ops.workshop.square(x.detach())
library.impl("square", lambda x: x * x, "CompositeImplicitAutograd")
same(torch.autograd.grad(torch.ops.workshop.square(x).sum(), x)[0], [2.0, 2.0])
assert not hasattr(torch.ops.workshop, "add")
with raises(OSError, "absent.so"):
    torch.ops.load_library("absent.so")
