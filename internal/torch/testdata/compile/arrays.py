"""NumPy's calls go into graphs, and give what they give eagerly."""

import numpy as np
import torch
from torch._dynamo import config
from torch._dynamo.exc import Unsupported
from torch._dynamo.testing import CompileCounter


def normalise(x):
    centred = x - x.mean(axis=0, keepdims=True)
    return np.where(centred > 0, np.exp(-centred), centred**2) / np.sqrt(x.shape[1]) + np.arange(x.shape[1])


def rearrange(x):
    y = np.concatenate([x[::-1], x.T.reshape(x.shape)], axis=1)
    y[0, ::-2] = 7
    y[[1], [0]] += x.max()
    return np.pad(np.split(y, 2, axis=1)[1] @ np.eye(3, dtype=int), 1)[np.array([1, 2])]


def mixed(x):
    scaled = torch.from_numpy(x) / np.sqrt(np.prod(x.shape)) * x.sum()
    return np.stack([scaled.numpy(), np.sort(x, axis=0).cumsum(1)]).astype(np.float32)


def scalars_stay_immutable(x):
    first = total = x[0, 0]
    total += x.sum()
    x[0, 0] = -1
    return np.array([first, total])


for function in (normalise, rearrange, mixed, scalars_stay_immutable):
    compiled = torch.compile(function, fullgraph=True)
    for rows in (2, 2, 4, 5):
        given = np.random.default_rng(rows).random((rows, 3))
        other = given.copy()
        np.testing.assert_allclose(compiled(given), function(other), rtol=1e-6, strict=True)
        np.testing.assert_array_equal(given, other)

# A graph does not remember the elements of an array that it closes over, and random numbers keep their stream.
table = np.ones(3)
lookup = torch.compile(lambda i: table[i] * 2 + np.random.rand())
for value in (1.0, 5.0):
    table[:] = value
    np.random.seed(0)
    assert lookup(np.array([0]))[0] == 2 * value + np.random.RandomState(0).rand()

counter = CompileCounter()
torch.compile(normalise, backend=counter)(given)
assert counter.frame_count == 1 and counter.op_count > 4


def defaults():
    return np.ones(2), np.arange(2), np.array([1j]), np.zeros(2, np.float64)


made = torch.compile(defaults, fullgraph=True)
assert [x.dtype.name for x in made()] == ["float64", "int64", "complex128", "float64"]
with config.patch(numpy_default_float="float32", numpy_default_int="int32", numpy_default_complex="complex64"):
    assert [x.dtype.name for x in made()] == ["float32", "int32", "complex64", "float64"]
    assert np.ones(2).dtype == np.float64

with config.patch(trace_numpy=False):
    np.testing.assert_allclose(torch.compile(normalise)(given), normalise(given))
    with np.testing.assert_raises_regex(Unsupported, "trace_numpy"):
        torch.compile(normalise, fullgraph=True)(given)
