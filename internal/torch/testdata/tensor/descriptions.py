import torch
from checks import raises

x = torch.zeros(2, 3, 4)[1:].transpose(0, 2)
assert (x.shape, x.stride(), x.storage_offset()) == ((4, 3, 1), (1, 4, 12), 12)
assert (x.size(-1), x.size(dim=0), x.stride(1), x.dim(), x.ndim, len(x)) == (1, 4, 4, 3, 3, 4)
assert (x.numel(), torch.numel(input=x), x.element_size(), x.nbytes) == (12, 12, 4, 48)
assert not x.is_contiguous() and x.T.is_contiguous() and x.mT.shape == (4, 1, 3)
assert x.device == torch.device("cpu") and x.layout is torch.strided and not x.is_cuda
with raises(IndexError, "Dimension out of range"):
    x.size(3)
with raises(IndexError, "has no dimensions"):
    torch.tensor(1).size(0)
with raises(TypeError, "len() of a 0-d tensor"):
    len(torch.tensor(1))

size = torch.Size([2, 3])
assert isinstance(size, tuple) and size.numel() == 6 and hash(size) == hash((2, 3))
assert [str(s) for s in (size, size[1:], size + (4,), size * 2)] == [
    "torch.Size([2, 3])", "torch.Size([3])", "torch.Size([2, 3, 4])", "torch.Size([2, 3, 2, 3])",
]
assert type(tuple(size)) is tuple and (1,) + size == (1, 2, 3) and f"{size}" == "torch.Size([2, 3])"
with raises(TypeError, "iterable of 'int'"):
    torch.Size([1.5])

assert torch.float is torch.float32 and repr(torch.long) == "torch.int64" and isinstance(torch.half, torch.dtype)
assert torch.half.is_floating_point and not torch.uint8.is_signed and torch.cfloat.itemsize == 8
assert torch.promote_types(torch.uint8, torch.int8) == torch.int16 and not torch.can_cast(torch.float, torch.int)
assert torch.result_type(torch.ones(1, dtype=torch.int8), 1.5) == torch.float32

device = torch.device("cuda:1")
assert (device.type, device.index, str(device)) == ("cuda", 1, "cuda:1")
assert repr(device) == "device(type='cuda', index=1)" and device != x.device and x.device != "cpu"
assert len({device, torch.device("cuda", 1)}) == 1
for text in ["gpu", "cuda:x", ""]:
    with raises(RuntimeError):
        torch.device(text)

assert torch.finfo(torch.float16).max == 65504 and torch.finfo(torch.bfloat16).eps == 2**-7
assert torch.finfo().tiny == 2**-126 and torch.finfo(torch.float64).min == -1.7976931348623157e308
assert (torch.iinfo(torch.int8).min, torch.iinfo(torch.uint64).max) == (-128, 2**64 - 1)
assert repr(torch.finfo(torch.float32)) == (
    "finfo(resolution=1e-06, min=-3.40282e+38, max=3.40282e+38, eps=1.19209e-07, "
    "smallest_normal=1.17549e-38, tiny=1.17549e-38, dtype=float32)"
)
with raises(TypeError, "floating point"):
    torch.finfo(torch.int32)

one = torch.tensor([[2.5]])
assert (one.item(), int(one), float(one), bool(one), one.tolist()) == (2.5, 2, 2.5, True, [[2.5]])
assert [10, 20][torch.tensor(1)] == 20 and f"{one[0, 0]:.2f} {one}" == "2.50 tensor([[2.5000]])"
assert 2.5 in one and 3 not in one and {one: 1}[one] == 1
assert [row.tolist() for row in reversed(torch.eye(2))] == [[0, 1], [1, 0]]
for convert, kind in [(bool, RuntimeError), (int, ValueError), (torch.Tensor.item, RuntimeError), (range, TypeError)]:
    with raises(kind):
        convert(torch.ones(2))
assert torch.__version__ > "2.9" and torch.__version__ >= (2, 14)
with raises(AttributeError, "has no attribute 'absent'"):
    torch.absent
