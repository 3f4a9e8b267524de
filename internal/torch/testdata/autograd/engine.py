import torch
from checks import raises, same


def leaf(*values):
    return torch.tensor(values, requires_grad=True)


# Gradients accumulate, are summed over broadcasts, and take their tensor's dtype and strides.
x, wide = leaf(1.0, 2.0), torch.ones(3, 2, dtype=torch.float64).t().requires_grad_()
for _ in range(2):
    (x[:, None] * wide).sum().backward()
same(x.grad, [6.0, 6.0])
assert x.grad.dtype == torch.float32 and wide.grad.stride() == wide.stride()

# Two leaves never share one gradient's memory.
a, b = leaf(1.0), leaf(2.0)
((a + b) * 3).sum().backward()
a.grad.zero_()
same(b.grad, [3.0])

y = x * x
assert type(y.grad_fn).__name__ == "MulBackward0" and not y.is_leaf and x.is_leaf
assert y.grad_fn.next_functions[0][0].variable is x
with raises(RuntimeError, "scalar outputs"):
    y.backward()
with raises(RuntimeError, "Mismatch in shape"):
    y.backward(torch.ones(3))
with raises(RuntimeError, "does not require grad"):
    torch.ones(1).backward()
y.sum().backward()
with raises(RuntimeError, "second time"):
    y.sum().backward()

with raises(RuntimeError, "allow_unused"):
    torch.autograd.grad(a * 2, b)
assert torch.autograd.grad(a * 2, b, allow_unused=True) == (None,)

a.grad = b.grad = None
(a * b).backward(inputs=[b])
assert a.grad is None and b.grad.item() == 1

(slope,) = torch.autograd.grad(b**3, b, create_graph=True)
same(torch.autograd.grad(slope, b)[0], [12.0])

# Hooks run in order, and a retained gradient is what they leave.
a.grad, seen = None, []
middle = a * 2
middle.retain_grad()
middle.register_hook(lambda grad: grad * 10)
middle.register_hook(lambda grad: seen.append(grad.item()))
middle.register_hook(lambda grad: grad * 7).remove()
middle.grad_fn.register_prehook(lambda grads: (grads[0] + 1,))
a.register_post_accumulate_grad_hook(lambda tensor: seen.append(tensor.grad.item()))
(middle * 3).backward()
assert seen == [30, 62] and middle.grad.item() == 30

with torch.no_grad():
    assert not (a * 2).requires_grad
    with torch.enable_grad():
        assert (a * 2).requires_grad
with torch.inference_mode():
    assert not (a * 2).requires_grad
assert not a.detach().requires_grad and not (a > 0).requires_grad and not torch.zeros_like(a).requires_grad

deep = start = leaf(1.0)
for _ in range(5000):
    deep = deep + 1
same(torch.autograd.grad(deep, start)[0], [1.0])
