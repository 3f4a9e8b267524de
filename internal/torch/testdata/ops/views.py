"""Views share storage, and have the sizes, strides and offsets that they have in PyTorch."""

import torch
from checks import raises, same

base = torch.arange(24).view(2, 3, 4)
for view, sizes, strides, offset in [
    (base.permute(2, 0, 1), (4, 2, 3), (1, 12, 4), 0),
    (base.movedim(0, -1), (3, 4, 2), (4, 1, 12), 0),
    (base.select(1, -1), (2, 4), (12, 1), 8),
    (base[:, 1:, ::3], (2, 2, 2), (12, 4, 3), 4),
    (base[:, :, ::2].view(6, 2), (6, 2), (4, 2), 0),
    (base[:, 1:].reshape(2, -1), (2, 8), (12, 1), 4),
    (base.narrow(2, -3, 2), (2, 3, 2), (12, 4, 1), 1),
    (base.diagonal(1, 1, 2), (2, 3), (12, 5), 1),
    (base.unfold(2, 2, 2), (2, 3, 2, 2), (12, 4, 2, 1), 0),
    (base[:, :1].expand(5, -1, 7, 4), (5, 2, 7, 4), (0, 12, 0, 1), 0),
    (base.unsqueeze(1), (2, 1, 3, 4), (12, 12, 4, 1), 0),
    (base[:1, :1].squeeze(), (4,), (1,), 0),
    (base.unflatten(2, (-1, 2)), (2, 3, 2, 2), (12, 4, 2, 1), 0),
    (base.chunk(3, 2)[1], (2, 3, 2), (12, 4, 1), 2),
    (base.tensor_split(3, 2)[1], (2, 3, 1), (12, 4, 1), 2),
    (base.unbind(1)[2], (2, 4), (12, 1), 8),
    (base[1].view(torch.int32), (3, 8), (8, 1), 24),
    (base[0].as_strided((2, 2), (1, 20), 2), (2, 2), (1, 20), 2),
]:
    assert (view.shape, view.stride(), view.storage_offset()) == (sizes, strides, offset), sizes
    assert base.zero_() is base and not view.any()
    assert base.fill_(-1) is base and view.all()

assert base.contiguous() is base and base.flatten(1, 1) is base
base.transpose(0, 2).reshape(-1).zero_()
assert base.all()
assert [part.shape[0] for part in torch.zeros(5).split(2)] == [2, 2, 1]
assert len(torch.zeros(0).chunk(3)) == 3
assert torch.zeros(2, 3).t_().unsqueeze_(0).shape == (1, 3, 2)
same(torch.meshgrid(torch.arange(2), torch.arange(3), indexing="xy")[0], [[0, 1]] * 3)

with raises(RuntimeError, "not compatible with input tensor's size and stride"):
    base.transpose(0, 2).view(-1)
with raises(RuntimeError, "is invalid for input of size 24"):
    base.view(5, -1)
with raises(RuntimeError, "ambiguous"):
    torch.zeros(0, 2).view(0, -1)
with raises(RuntimeError, "out of bounds for storage"):
    base.as_strided((5, 5), (5, 1))
with raises(RuntimeError):
    base.as_strided((2**31, 2**31), (2**40, 2**40))
with raises(RuntimeError, "sum exactly to 4"):
    base.split([1, 2], 2)
with raises(IndexError, "out of range"):
    base.select(0, 2)
