"""Products equal sums over their subscripts."""

import torch
import torch.nn.functional as F
from checks import raises, same

torch.manual_seed(0)


def draw(*shape):
    return torch.randint(-4, 5, shape).float()


a, b, v = draw(2, 1, 3, 4), draw(5, 4, 6), draw(4)
expected = (a.unsqueeze(-1) * b.unsqueeze(-3)).sum(-2)
for dtype in (torch.float32, torch.float64, torch.int32, torch.bfloat16):
    same(a.to(dtype) @ b.to(dtype), expected.to(dtype))
same(a @ v, (a * v).sum(-1))
same(v @ b, (b * v[:, None]).sum(1))
same(draw(3, 0) @ draw(0, 2), torch.zeros(3, 2))
same(F.linear(a, b[0].T, b[1, 0]), expected[:, :1] + b[1, 0])
same(torch.addmm(torch.tensor(float("nan")), a[0, 0], b[0], beta=0, alpha=2), 2 * expected[0, 0])

same(torch.einsum("...ij,...jk", a, b), expected)
same(torch.einsum("abij, cjk, j -> kc", a, b, v), ((a * v) @ b).sum((0, 2)).T)
same(torch.einsum("iij->j", b[:4]), b[:4].diagonal().sum(1))
same(torch.einsum(v, [0], v, [1], [1, 0]), torch.outer(v, v))
same(torch.tensordot(a, b, ([3], [1])), expected.transpose(1, 2).unsqueeze(1))

with raises(RuntimeError, "(6x4 and 6x4)"):
    F.linear(a, b[0])
with raises(RuntimeError):
    a @ b.double()
for equation in ("ij,j", "i,j->k", "i,j->ii", "i", "i,1"):
    with raises(RuntimeError, "einsum"):
        torch.einsum(equation, v, v)
