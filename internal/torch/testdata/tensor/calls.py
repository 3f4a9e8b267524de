import torch
from checks import raises, same

x = torch.arange(6.0).reshape(2, 3)

# Keywords, their synonyms, and sizes as separate arguments.
same(torch.add(input=x, other=1, alpha=2)[0], [2, 3, 4])
same(x[0].add(2, x[1]).addcmul_(-1, x[0], x[0]), [6, 8, 8])
same(x.sum(axis=1, keepdims=True), [[3], [12]])
assert x.view(3, 2).shape == x.view((3, 2)).shape == x.view(size=[3, -1]).shape == torch.zeros(3, 2).shape
assert x.view(torch.tensor(6)).shape == (6,) and x.permute(1, 0).shape == (3, 2) and torch.zeros(()).shape == ()
assert x.view(torch.int32).dtype == torch.int32
same(x.sum(torch.tensor(0)), [3, 5, 7])
same(x.where(x > 3, 0.0), [[0, 0, 0], [0, 4, 5]])
assert [grid.shape for grid in torch.meshgrid(x[0], x[:, 0], indexing="ij")] == [(3, 2)] * 2
assert [part.shape for part in torch.split(x, split_size_or_sections=[1, 2], dim=1)] == [(2, 1), (2, 2)]
assert [index.tolist() for index in (x > 3).nonzero(as_tuple=True)] == [[1, 1], [1, 2]]
assert torch.broadcast_shapes((2, 1), 3, ()) == (2, 3)

# Named results.
best = x.max(dim=1)
assert isinstance(best, torch.return_types.max) and best.values is best[0] and best.indices.tolist() == [2, 2]
assert repr(best) == "torch.return_types.max(\nvalues=tensor([2., 5.]),\nindices=tensor([2, 2]))"
assert type(best)(iter(best)).indices is best.indices

# Factories, out= and in-place forms.
assert torch.ones(1, device="cpu", layout=torch.strided, requires_grad=True).requires_grad
out = torch.empty(0)
assert torch.mul(x, 2, out=out) is out and out.shape == (2, 3)
values, indices = torch.empty(2), torch.empty(2, dtype=torch.long)
assert torch.max(x, 1, out=(values, indices)).values is values and indices.tolist() == [2, 2]
assert torch.arange(3, out=torch.empty(3, dtype=torch.int8)).dtype == torch.int8
with raises(RuntimeError, "out=..."):
    torch.neg(torch.ones(1, requires_grad=True), out=torch.empty(1))
y = alias = x.clone()
y += 1
y *= 2
assert y is alias and y.unsqueeze_(0) is y and y.shape == (1, 2, 3) and y[0, 0].tolist() == [2, 4, 6]

# Python's operators.
n = torch.tensor([6, -7])
for result, expected in [
    (n + 1, [7, -6]), (1 - n, [-5, 8]), (n // 2, [3, -4]), (20 // n, [3, -3]), (n % 4, [2, 1]), (20 % n, [2, -1]),
    (n**2, [36, 49]), (2 ** abs(n), [64, 128]), (-n, [-6, 7]), (~n, [-7, 6]), (n & 3, [2, 1]), (1 | n, [7, -7]),
    (n ^ 1, [7, -8]), (n << 1, [12, -14]), (256 >> abs(n), [4, 2]), (n / 2, [3.0, -3.5]), (3 / n[:1], [0.5]),
    (n > 0, [True, False]), (0 > n, [False, True]), (n != 6, [False, True]),
]:
    same(result, torch.tensor(expected))
assert (n == None) is False and (n != "text") is True


class Reflecting:
    def __radd__(self, other):
        return "reflected"


assert n + Reflecting() == "reflected"

for call, text in [
    (lambda: n + "text", "unsupported operand type(s) for +: 'Tensor' and 'str'"),
    (lambda: torch.neg([1]), "neg(): argument 'input' (position 1) must be Tensor, not list"),
    (lambda: x.unsqueeze(1.0), "unsqueeze(): argument 'dim' (position 1) must be int, not float"),
    (lambda: x.unsqueeze(), 'unsqueeze() missing 1 required positional argument'),
    (lambda: x.unsqueeze(0, 1), "unsqueeze() takes 1 positional argument but 2 were given"),
    (lambda: x.unsqueeze(0, absent=1), "unsqueeze() got an unexpected keyword argument 'absent'"),
    (lambda: x.unsqueeze(0, dim=1), "unsqueeze() got multiple values for argument 'dim'"),
    (lambda: x.view("text"), "view() received an invalid combination of arguments - got (str), but expected one of"),
    (lambda: torch.stack([x, 1]), ""),
    (lambda: torch.zeros(2, 1.5), ""),
    (lambda: torch.full((1,), torch.ones((), requires_grad=True)), ""),
]:
    with raises(TypeError, text):
        call()

aten = torch.ops.aten
same(aten.add(n, 1), [7, -6])
same(aten.add.Tensor(self=n, other=n, alpha=2), [18, -21])
same(aten.slice.Tensor(n, 0, 1), [-7])
assert aten.sym_size.int(x, 1) == 3 and type(aten.max.dim(x, 0)) is tuple
assert aten.neg.default is aten.neg.default and str(aten.neg.default) == "aten.neg.default"
with raises(AttributeError, "absent"):
    aten.absent
