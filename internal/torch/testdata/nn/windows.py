"""Convolutions and pools agree with their definitions over patches."""

import itertools

import torch
import torch.nn.functional as F
from checks import raises, same

torch.manual_seed(0)
image = torch.randint(-4, 5, (2, 4, 7, 8)).float()

for stride, padding, dilation, groups in [(1, 0, 1, 1), (2, 1, 1, 2), ((3, 2), (1, 3), 2, 4), (1, 4, 1, 1)]:
    settings = dict(stride=stride, padding=padding, dilation=dilation)
    weight = torch.randint(-2, 3, (8, 4 // groups, 3, 2)).float()
    filters = weight.view(groups, 8 // groups, -1)
    output = F.conv2d(image, weight, groups=groups, **settings)
    patches = F.unfold(image, (3, 2), **settings).unflatten(1, (groups, -1))
    same(output.flatten(2), (filters @ patches).flatten(1, 2))

    spread = F.conv_transpose2d(output, weight, groups=groups, **settings)
    patches = filters.mT @ output.flatten(2).unflatten(1, (groups, -1))
    same(spread, F.fold(patches.flatten(1, 2), spread.shape[2:], (3, 2), **settings))

same(F.conv1d(torch.tensor([[1.0, 2, 3]]), torch.tensor([[[1.0, 10]]]), padding="same"), [[21, 32, 3]])
assert F.conv2d(image.contiguous(memory_format=torch.channels_last), torch.ones(3, 4, 1, 1)).stride(1) == 1
with raises(RuntimeError, "to have 3 channels"):
    F.conv2d(image, torch.ones(1, 3, 1, 1))
with raises(RuntimeError, "Kernel size can't be greater"):
    F.conv2d(image, torch.ones(1, 4, 9, 1))

row = torch.tensor([[1.0, 5, 5, 2, -3]])
values, indices = F.max_pool1d(row, 2, ceil_mode=True, return_indices=True)
same(values, [[5, 5, -3]])
same(indices, [[1, 2, 4]], torch.int64)
same(F.max_pool1d(torch.full((1, 2), -torch.inf), 2, 1, 1, return_indices=True)[1], [[0, 0, 1]])
same(F.max_pool1d(torch.tensor([[1, torch.nan, 2, 3]]), 2), [[torch.nan, 3]])
same(F.avg_pool1d(row, 2, padding=1), [[0.5, 5, -0.5]])
same(F.avg_pool1d(row, 2, padding=1, count_include_pad=False), [[1, 5, -0.5]])
same(F.avg_pool1d(row, 2, ceil_mode=True), [[3, 3.5, -3]])

means, maxima = F.adaptive_avg_pool2d(image, (3, 5)), F.adaptive_max_pool2d(image, (3, 5))
for i, j in itertools.product(range(3), range(5)):
    cell = image[..., i * 7 // 3 : -(-(i + 1) * 7 // 3), j * 8 // 5 : -(-(j + 1) * 8 // 5)]
    same(means[..., i, j], cell.mean((2, 3)), tolerance=1e-6)
    same(maxima[..., i, j], cell.amax((2, 3)))

same(F.pad(row, (2, -1), "reflect"), [[5, 5, 1, 5, 5, 2]])
same(F.pad(row, (1, 2), "replicate"), [[1, 1, 5, 5, 2, -3, -3, -3]])
same(F.pad(row, (2, 1), "circular"), [[2, -3, 1, 5, 5, 2, -3, 1]])
same(F.pixel_shuffle(torch.arange(8).view(4, 1, 2), 2), [[[0, 2, 1, 3], [4, 6, 5, 7]]])
same(F.pixel_unshuffle(F.pixel_shuffle(image, 2), 2), image)

pair = torch.tensor([[[0.0, 4]]])
same(F.interpolate(pair, scale_factor=2), [[[0, 0, 4, 4]]])
same(F.interpolate(pair, 3), [[[0, 0, 4]]])
same(F.interpolate(pair, 4, mode="linear"), [[[0, 1, 3, 4]]])
same(F.interpolate(pair, 3, mode="linear", align_corners=True), [[[0, 2, 4]]])

# A transposed convolution is a plain one over inputs with zeros between them.
for taps, stride, padding, extra, dilation in [(4, 2, 1, 0, 1), (1, 3, 0, 2, 1), (3, 2, 5, 1, 2), (5, 3, 2, 3, 4)]:
    x, weight = torch.randn(2, 3, 7), torch.randn(3, 4, taps)
    spaced = torch.zeros(2, 3, 6 * stride + 1)
    spaced[..., ::stride] = x
    margin = dilation * (taps - 1) - padding
    expected = F.conv1d(F.pad(spaced, (margin, margin + extra)), weight.transpose(0, 1).flip(2), dilation=dilation)
    same(F.conv_transpose1d(x, weight, None, stride, padding, extra, 1, dilation), expected, tolerance=1e-5)

table, bags = torch.randn(9, 5), torch.randint(9, (4, 3))
for mode in ("sum", "mean"):
    expected = F.embedding_bag(bags.flatten(), table, torch.arange(4) * 3, mode=mode)
    same(F.embedding_bag(bags, table, mode=mode), expected, tolerance=1e-6)
