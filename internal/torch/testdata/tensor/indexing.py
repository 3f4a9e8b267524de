import torch
from checks import raises, same

x = torch.arange(24).reshape(2, 3, 4)
rows, mask = torch.tensor([1, 0]), torch.tensor([[True, False, False], [False, True, True]])

for picked, shape, first in [
    (x[1], (3, 4), 12), (x[-1, -2], (4,), 16), (x[:, 1:], (2, 2, 4), 4), (x[..., 1::2], (2, 3, 2), 1),
    (x[None, :, None, ..., None], (1, 2, 1, 3, 4, 1), 0), (x[()], (2, 3, 4), 0), (x[-100 : 10**30], (2, 3, 4), 0),
    (x[True], (1, 2, 3, 4), 0), (x[torch.tensor(1), torch.tensor(1) :], (2, 4), 16),
    (x[rows], (2, 3, 4), 12), (x[[1, 1, 0]], (3, 3, 4), 12), (x[:, range(1, 3)], (2, 2, 4), 4),
    (x[rows, :, rows], (2, 3), 13), (x[:, rows[:, None], rows], (2, 2, 2), 5), (x[1, :, (3, 0)], (3, 2), 15),
    (x[mask], (3, 4), 0), (x[mask, 2], (3,), 2), (x[mask, 1:], (3, 3), 1), (x[[False, True]], (1, 3, 4), 12),
    (x[None, mask, rows[:1]], (1, 3), 1),
]:
    assert (picked.shape, picked.flatten()[0].item()) == (shape, first), (picked, shape, first)
assert x[False].shape == (0, 2, 3, 4) and x[[]].shape == (0, 3, 4) and x[2:1].shape == (0, 3, 4)
assert x[...] is not x and x[:] is not x

# Integers and slices give views, and tensors give copies.
y = torch.zeros(2, 2)
y[0].add_(1)
y[torch.tensor(1)].add_(2)
y[[0]].add_(100)
same(y, [[1, 1], [2, 2]])

for subscript, value, expected in [
    (0, 7, [[7, 7], [0, 0]]),
    (..., torch.tensor([1, 2]), [[1, 2], [1, 2]]),
    ((slice(None), 1), torch.tensor([[[3.0, 4.0]]]), [[0, 3], [0, 4]]),
    (torch.eye(2, dtype=torch.bool), 5, [[5, 0], [0, 5]]),
    (torch.eye(2, dtype=torch.bool), torch.tensor([5.0, 6.0]), [[5, 0], [0, 6]]),
    (torch.tensor([True, False]), torch.tensor(5), [[5, 5], [0, 0]]),
    (([0, 1], [1, 0]), torch.tensor([1.0, 2.0]), [[0, 1], [2, 0]]),
    ((1, [0]), True, [[0, 0], [1, 0]]),
    (True, 1, [[1, 1], [1, 1]]),
    (False, 1, [[0, 0], [0, 0]]),
]:
    y = torch.zeros(2, 2)
    y[subscript] = value
    same(y, expected)
y[:, 0] += 3
y[y > 0] *= 2
same(y, [[6, 0], [6, 0]])

for subscript, kind, text in [
    (2, IndexError, "index 2 is out of bounds for dimension 0 with size 2"),
    ((0, -4), IndexError, "index -4 is out of bounds for dimension 1 with size 3"),
    ([2], IndexError, "out of bounds"),
    ((0, 0, 0, 0), IndexError, "too many indices for tensor of dimension 3"),
    (slice(None, None, -1), ValueError, "step must be greater than zero"),
    (slice(0.5), TypeError, "slice indices must be integers"),
    (0.5, IndexError, "only integers"),
    (torch.tensor([0.5]), IndexError, "tensors used as indices must be"),
    (torch.tensor([True]), IndexError, "The shape of the mask"),
]:
    with raises(kind, text):
        x[subscript]
with raises(IndexError, "invalid index of a 0-dim tensor"):
    torch.tensor(1)[0]
with raises(TypeError, "can't assign a list to a torch.LongTensor"):
    x[0, 0] = [1, 2, 3, 4]
with raises(RuntimeError):
    x[0] = torch.ones(5)
