"""Initialisers draw what PyTorch draws, and have the properties that they promise."""

import torch
from checks import raises, same
from torch import nn

torch.manual_seed(0)
same(nn.Linear(2, 1).weight, [[-0.0053, 0.3793]], tolerance=1e-4)

for shape in [(3, 5), (5, 3)]:
    q = nn.init.orthogonal_(torch.empty(shape), gain=2)
    same(q @ q.T if shape[0] < shape[1] else q.T @ q, 4 * torch.eye(3), tolerance=1e-5)

for low, high in [(-1, 1), (1.5, 2)]:
    values = nn.init.trunc_normal_(torch.empty(200), a=low, b=high)
    assert low <= values.min() and values.max() <= high

image = torch.randn(1, 4, 5, 5)
same(nn.functional.conv2d(image, nn.init.dirac_(torch.empty(4, 2, 3, 3), 2), padding=1, groups=2), image)
assert (nn.init.sparse_(torch.empty(10, 3), 0.5) == 0).sum(0).tolist() == [5, 5, 5]
same(nn.Embedding(3, 2, padding_idx=-1).weight[2], [0, 0])
with raises(ValueError, "Unsupported nonlinearity"):
    nn.init.calculate_gain("swish")

parameter = nn.Parameter(torch.zeros(2))
parameter.grad = torch.tensor([3.0, 4.0])
same(nn.utils.clip_grad_norm_([parameter], 1), 5)
same(parameter.grad, [0.6, 0.8], tolerance=1e-6)
