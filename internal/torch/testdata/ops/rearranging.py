"""Factories, and the operators that copy elements to other places."""

import torch
from checks import raises, same

t = torch.tensor
x = t([[1, 2, 3], [4, 5, 6]])

same(torch.arange(5, 0, -2), [5, 3, 1], torch.int64)
same(torch.arange(0, 1, 0.25), [0, 0.25, 0.5, 0.75], torch.float32)
assert torch.linspace(0.1, 0.7, 1000)[-1] == t(0.7)
same(torch.logspace(0, 2, 3), [1, 10, 100])
same(torch.eye(2, 3), [[1, 0, 0], [0, 1, 0]], torch.float32)
same(torch.full((2,), True), [True, True], torch.bool)
same(torch.hann_window(4), [0, 0.5, 1, 0.5], tolerance=1e-6)
assert torch.zeros_like(x.t()).stride() == (1, 3)
with raises(RuntimeError, "inconsistent with step sign"):
    torch.arange(3, 1)
with raises(RuntimeError):
    torch.zeros(2, -1)

same(torch.cat([x, torch.zeros(0), x[:, :1]], 1), [[1, 2, 3, 1], [4, 5, 6, 4]], torch.float32)
same(torch.stack(list(x), 1), [[1, 4], [2, 5], [3, 6]])
images = torch.zeros(1, 2, 3, 3).contiguous(memory_format=torch.channels_last)
assert torch.cat([images, images], 1).is_contiguous(memory_format=torch.channels_last)
with raises(RuntimeError, "Sizes of tensors must match"):
    torch.cat([x, x.t()])

same(torch.constant_pad_nd(x, (-1, 1, 1, 0), 9), [[9, 9, 9], [2, 3, 9], [5, 6, 9]])
same(x[0].repeat(2, 2), [[1, 2, 3, 1, 2, 3]] * 2)
same(x.repeat_interleave(2, 0), [[1, 2, 3], [1, 2, 3], [4, 5, 6], [4, 5, 6]])
same(x.repeat_interleave(t([0, 2, 1]), 1), [[2, 2, 3], [5, 5, 6]])
same(x.flip(0, 1), [[6, 5, 4], [3, 2, 1]])
same(x.roll(1), [[6, 1, 2], [3, 4, 5]])
same(x.roll(-4, 1), [[2, 3, 1], [5, 6, 4]])
same(x.rot90(), [[3, 6], [2, 5], [1, 4]])
same(x.tril(), [[1, 0, 0], [4, 5, 0]])
same(x.triu(1), [[0, 2, 3], [0, 0, 6]])
same(t([1, 2]).diag(-1), [[0, 0, 0], [1, 0, 0], [0, 2, 0]])
same(x.clone().fill_diagonal_(0), [[0, 2, 3], [4, 0, 6]])
same(x.slice_scatter(-x[:, :2], 1, step=2), [[-1, 2, -2], [-4, 5, -5]])
