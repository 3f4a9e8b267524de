"""Checks the derivatives of each line of samples.txt against central differences, along random directions."""

import math
import os
import sys

import torch
import torch.autograd.forward_ad as forward
import torch.nn.functional as F

STEP, TOLERANCE = 1e-6, 1e-5
torch.set_default_dtype(torch.float64)
NAMES = {"torch": torch, "F": F, "T": torch.tensor, "inf": math.inf, "c": lambda *shape: torch.rand(shape) + 0.5}


def real_tensors(value):
    if isinstance(value, (tuple, list)):
        return [tensor for item in value for tensor in real_tensors(item)]
    if value.is_complex():
        return [value.real, value.imag]
    return [value] if value.is_floating_point() else []


def function_of(sample):
    """Gives a sample as a function from tensors to tensors, and a point to try it at."""
    code, point = compile(sample, "sample", "eval"), []

    def evaluate(take):
        with torch.random.fork_rng():
            torch.manual_seed(0)
            names = {"x": lambda *shape: take(shape, -1, 1), "p": lambda *shape: take(shape, 0.1, 0.9)}
            return real_tensors(eval(code, NAMES | names))

    def draw(shape, low, high):
        point.append(torch.empty(shape).uniform_(low, high, generator=generator))
        return point[-1].clone()

    def function(inputs):
        given = iter(inputs)
        return evaluate(lambda *_: next(given).clone())

    generator = torch.Generator().manual_seed(1)
    evaluate(draw)
    return function, point


def directions(tensors):
    return [torch.randn(tensor.shape) for tensor in tensors]


def dot(first, second):
    return sum((a * b).sum().item() for a, b in zip(first, second, strict=True) if a is not None)


def gradients(outputs, inputs, weights, **options):
    pairs = [(output, weight) for output, weight in zip(outputs, weights) if output.requires_grad]
    if not pairs:
        return [torch.zeros(x.shape) for x in inputs]
    outputs, weights = zip(*pairs)
    return torch.autograd.grad(outputs, inputs, weights, materialize_grads=True, **options)


def check(label, function, point, varied):
    """Compares backward and forward mode with differences, while only some of the inputs vary."""
    moves = directions(point[i] for i in varied)

    def at(change):
        changed = {i: change(point[i].clone(), move) for i, move in zip(varied, moves)}
        return function([changed.get(i, x) for i, x in enumerate(point)]), list(changed.values())

    ahead, behind = (at(lambda x, move: x + step * move)[0] for step in (STEP, -STEP))
    weights = directions(ahead)
    slopes = [(a - b) / (2 * STEP) for a, b in zip(ahead, behind)]
    expected = dot(slopes, weights)

    found = {"backward": dot(gradients(*at(lambda x, _: x.requires_grad_()), weights), moves)}
    with forward.dual_level():
        found["forward"] = dot([forward.unpack_dual(y).tangent for y in at(forward.make_dual)[0]], weights)
    for mode, value in found.items():
        assert abs(value - expected) <= TOLERANCE * (1 + abs(expected)), f"{label} {mode}: {value}, not {expected}"


def backward_of(function, count):
    """The backward pass as a function of the inputs, followed by the outputs' gradients."""

    def backward(arguments):
        inputs = [x if x.requires_grad else x.clone().requires_grad_() for x in arguments[:count]]
        return gradients(function(inputs), inputs, arguments[count:], create_graph=True)

    return backward


def check_sample(sample):
    torch.manual_seed(0)
    function, point = function_of(sample)
    count = len(point)
    # An input that varies alone has only what its own formula reads saved for it.
    for alone in range(count if count > 1 else 0):
        check(f"input {alone},", function, point, [alone])
    check("first order", function, point, range(count))
    if "# first order only" not in sample:
        point += directions(function(point))
        check("second order", backward_of(function, count), point, range(len(point)))


failures = 0
with open(os.path.join(os.path.dirname(__file__), "samples.txt")) as lines:
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("#"):
            try:
                check_sample(line)
            except Exception as error:
                failures += 1
                print(f"samples.txt:{number}: {line.strip()}\n    {type(error).__name__}: {error}")
sys.exit(failures > 0)
