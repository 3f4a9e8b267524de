"""Each layer's derivatives agree with finite differences: backward, forward and of second order."""

from functools import partial

import torch
import torch.nn.functional as F
from checks import same
from torch.autograd import forward_ad
from torch.nn.attention import SDPBackend, sdpa_kernel

torch.manual_seed(0)
STEP = 1e-6


def draw(shape):
    return torch.randn(shape, dtype=torch.float64)


def check(function, *shapes):
    inputs, directions = [draw(shape) * 2 for shape in shapes], [draw(shape) for shape in shapes]
    probe = draw(function(*inputs).shape)

    def along(values):
        return sum((value * direction).sum() for value, direction in zip(values, directions))

    def at(distance):
        moved = [(x + distance * direction).requires_grad_() for x, direction in zip(inputs, directions)]
        loss = (function(*moved) * probe).sin().sum()
        return moved, loss, along(torch.autograd.grad(loss, moved, create_graph=True))

    (_, low, low_slope), (moved, _, slope), (_, high, high_slope) = at(-STEP), at(0), at(STEP)
    same(slope, (high - low) / (2 * STEP), tolerance=1e-5)
    same(along(torch.autograd.grad(slope, moved)), (high_slope - low_slope) / (2 * STEP), tolerance=1e-4)
    with forward_ad.dual_level():
        loss = (function(*map(forward_ad.make_dual, inputs, directions)) * probe).sin().sum()
        same(forward_ad.unpack_dual(loss).tangent, slope, tolerance=1e-8)


for activation in (
    F.relu,
    F.relu6,
    F.leaky_relu,
    F.hardswish,
    F.selu,
    F.gelu,
    F.silu,
    F.mish,
    F.softplus,
    F.logsigmoid,
):
    check(activation, 8)
for activation in (F.relu, F.hardtanh, F.leaky_relu, F.elu, F.silu, F.hardswish):
    check(lambda x: activation(x * 1, inplace=True), 8)
check(lambda x: F.gelu(x, approximate="tanh"), 8)
check(lambda x: x.softmax(0) + x.log_softmax(1), (3, 4))

check(F.linear, (2, 3, 4), (5, 4), 5)
check(lambda x, a, b: torch.addmm(x, a, b, beta=2, alpha=0.5), 4, (2, 3), (3, 4))
check(torch.matmul, (2, 1, 3, 4), (2, 4, 2))

check(lambda x, w, b: F.layer_norm(x, [4], w, b), (3, 4), 4, 4)
check(lambda x, w: F.rms_norm(x, [4], w), (3, 4), 4)
check(lambda x, w, b: F.group_norm(x, 2, w, b), (2, 4, 3), 4, 4)
check(lambda x, w, b: F.batch_norm(x, None, None, w, b, True), (3, 2, 4), 2, 2)

check(lambda x, w, b: F.conv2d(x, w, b, 2, 1, groups=2), (2, 4, 5, 6), (2, 2, 3, 2), 2)
check(lambda x, w: F.conv1d(x, w, None, 2, 3, 2, groups=2), (2, 2, 6), (4, 1, 3))
check(lambda x, w: F.conv_transpose1d(x, w, None, 2, 1, 1), (2, 2, 4), (2, 3, 3))
check(lambda x: F.max_pool2d(x, 2), (2, 4, 6))
check(lambda x: F.max_pool2d(x, 3, 2, 1), (2, 5, 6))
check(lambda x: F.avg_pool2d(x, (3, 2), 2, 1, ceil_mode=True), (2, 6, 7))
check(lambda x: F.avg_pool1d(x, 2, 3), (2, 7))

classes = torch.tensor([2, 0, 2])
check(lambda x: F.cross_entropy(x, classes, ignore_index=0, label_smoothing=0.1), (3, 4))
check(F.mse_loss, 4, 4)
check(lambda x, y: F.binary_cross_entropy(x.sigmoid(), y.sigmoid()), 4, 4)
check(lambda w: F.embedding(classes, w), (3, 2))

# PyTorch's other kernels have no second derivative.
with sdpa_kernel(SDPBackend.MATH):
    grouped = partial(F.scaled_dot_product_attention, is_causal=True, enable_gqa=True)
    check(grouped, (4, 3, 2), (2, 3, 2), (2, 3, 2))
    check(F.scaled_dot_product_attention, (2, 3, 2), (2, 4, 2), (2, 4, 3), (3, 4))
