"""Products whose weights are narrower than their activations."""

import torch
import torch.nn.functional as F
from checks import raises, same

torch.manual_seed(0)
weight, scales = torch.randint(-128, 128, (37, 272), dtype=torch.int8), torch.rand(37) / 1000


def by_hand(x, weight, scales):
    return F.linear(x, weight.to(x.dtype)) * scales


def sliced(x, weight):
    return weight[3:, 16:].float()[1:] @ x[:, 16:].T


def overwritten(x, weight):
    floats = weight.float()
    weight.zero_()
    return F.linear(x, floats)


for rows in (1, 7, 40):
    x = torch.randn(rows, 272)
    exact = x.double() @ weight.double().T
    expected = (exact * scales).float()
    same(torch._weight_int8pack_mm(x, weight, scales), expected, tolerance=1e-5)
    for narrow in (weight, weight.bfloat16(), weight.half()):
        same(torch.compile(by_hand)(x, narrow, scales), expected, tolerance=1e-5)
    same(torch.compile(sliced)(x, weight) / 1000, sliced(x, weight) / 1000, tolerance=1e-5)
    same(torch.compile(overwritten)(x, weight.clone()) / 1000, exact.float() / 1000, tolerance=1e-5)

x, scales = x.bfloat16(), scales.bfloat16()
same(torch._weight_int8pack_mm(x, weight, scales), by_hand(x.float(), weight, scales).bfloat16(), tolerance=1e-2)
with raises(RuntimeError, "int8"):
    torch._weight_int8pack_mm(x, weight.float(), scales)
with raises(RuntimeError, "size 37"):
    torch._weight_int8pack_mm(x, weight, scales[1:])
