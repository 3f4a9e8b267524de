"""List operators agree with their single-tensor operators, in values and in both kinds of derivative."""

import torch
import torch.autograd.forward_ad as forward
from checks import raises, same


def draw():
    return [torch.rand(shape, dtype=torch.float64) * 0.8 + 0.1 for shape in [(2, 3), (1,)]]


def item(value, i):
    return value[i] if isinstance(value, list) else value


def derivatives(function, inputs):
    leaves = [x.clone().requires_grad_() for x in inputs]
    outputs = function([x * 1 for x in leaves])
    grads = torch.autograd.grad(sum(y.sum() for y in outputs), leaves)
    with forward.dual_level():
        duals = function([forward.make_dual(x.clone(), x * 2) for x in inputs])
        return [*outputs, *grads, *(forward.unpack_dual(y).tangent for y in duals)]


def check(name, *rest, single=None, **options):
    functional, mutating = getattr(torch, f"_foreach_{name}"), getattr(torch, f"_foreach_{name}_", None)
    single, inputs = single or getattr(torch, name), draw()
    wanted = derivatives(
        lambda xs: [single(x, *(item(r, i) for r in rest), **options) for i, x in enumerate(xs)], inputs
    )
    forms = [lambda xs: functional(xs, *rest, **options)]
    if mutating:
        forms.append(lambda xs: (mutating(xs, *rest, **options), xs)[1])
    for form in forms:
        for got, want in zip(derivatives(form, inputs), wanted, strict=True):
            same(got, want, tolerance=1e-12)


for name in "abs acos atan cos erf exp expm1 frac log log1p neg reciprocal round rsqrt sigmoid sqrt tanh max".split():
    check(name)
for other in 0.4, [0.3, 2], draw():
    for name in "add sub mul div pow clamp_min clamp_max".split():
        check(name, other)
    check("lerp", draw(), other)
check("mul", torch.tensor(3.0, dtype=torch.float64))
check("maximum", draw())
check("sub", draw(), alpha=3)
same(torch.stack(torch._foreach_norm([torch.ones(8), torch.zeros(1)], 3)), [2.0, 0.0])
check("addcdiv", draw(), draw(), value=2)
check("addcmul", draw(), draw(), [2, 0.5], single=lambda x, a, b, value: x + value * a * b)

xs = [torch.ones(2), torch.ones(1)]
torch._foreach_addcmul_(xs, xs, xs, torch.tensor([1.0, 2.0]))
same(torch.cat(torch._foreach_pow(2, xs)), [4.0, 4.0, 8.0])
same(torch.stack(torch._foreach_powsum(xs, 2)), [8.0, 9.0])
same(torch.cat(torch.compile(lambda xs: torch._foreach_neg(xs), backend="eager")(xs)), [-2.0, -2.0, -3.0])
with raises(RuntimeError, "same number of tensors"):
    torch._foreach_add_(xs, xs[:1])
with raises(RuntimeError, "at least one tensor"):
    torch._foreach_neg([])
assert torch._foreach_zero_(xs)[0] is xs[0]
same(torch.cat(xs), [0.0, 0.0, 0.0])
