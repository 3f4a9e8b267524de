import torch
from checks import raises, same
from torch import func, nn

x = torch.tensor([0.5, -1.0, 2.0], dtype=torch.float64)


def cubes(t):
    return (t**3).sum()


same(func.grad(cubes)(x), 3 * x**2)
assert not func.grad(cubes)(x).requires_grad
same(func.grad(lambda t: func.grad(cubes)(t).sum())(x), 6 * x)
for second in (func.hessian(cubes), func.jacrev(func.jacrev(cubes)), func.jacfwd(func.jacfwd(cubes))):
    same(second(x), torch.diag(6 * x))
same(func.jacrev(func.jacfwd(cubes))(x), torch.diag(6 * x))
same(torch.autograd.functional.hessian(cubes, x), torch.diag(6 * x))

# An inner derivative is not confused with an outer one.
one = torch.tensor(1.0)
same(func.grad(lambda a: a * func.grad(lambda b: a + b)(one))(one), 1.0)
same(func.jvp(lambda a: a * func.jvp(lambda b: a + b, (one,), (one,))[1], (one,), (one,))[1], 1.0)

leaf = x.clone().requires_grad_()
same(torch.autograd.grad(func.grad(cubes)(leaf).sum(), leaf)[0], 6 * x)

(by_a, by_b), aux = func.grad(lambda a, b: ((a * b["k"]).sum(), a + 1), argnums=(0, 1), has_aux=True)(x, {"k": x * 2})
same(by_a, x * 2)
same(by_b["k"], x)
same(aux, x + 1)

rows = torch.arange(6.0).view(2, 3)
same(func.vmap(torch.dot, in_dims=(1, None))(rows, torch.ones(2)), [3.0, 5.0, 7.0])
same(func.vmap(lambda row: row * 2, out_dims=1)(rows), rows.t() * 2)
with raises(RuntimeError, "randomness"):
    func.vmap(lambda row: row + torch.rand(3))(rows)
with raises(ValueError, "same size"):
    func.vmap(torch.add)(rows, torch.ones(3))

layer = nn.Linear(3, 1)
weights = {name: p.detach() for name, p in layer.named_parameters()}
per_example = func.vmap(func.grad(lambda w, row: func.functional_call(layer, w, row).sum()), (None, 0))(weights, rows)
same(per_example["weight"], rows[:, None])
assert isinstance(layer.weight, nn.Parameter)
