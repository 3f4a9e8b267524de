import torch
from checks import raises, same

for data, dtype in [
    (1, torch.int64), (1.5, torch.float32), (True, torch.bool), (1j, torch.complex64), ([], torch.float32),
    ([1, 2.0], torch.float32), ([True, 2], torch.int64), (range(3), torch.int64), (((1,), [2]), torch.int64),
    ([torch.tensor(1, dtype=torch.int8), torch.tensor(2.0, dtype=torch.float64)], torch.float64),
]:
    assert torch.tensor(data).dtype == dtype, data
assert torch.tensor([[], []]).shape == (2, 0)
assert torch.tensor([1.9, -1.9], dtype=torch.long).tolist() == [1, -1]
assert torch.tensor([2, 0], dtype=bool).tolist() == [True, False]
assert torch.tensor(2**64 - 1, dtype=torch.uint64).item() == 2**64 - 1
assert torch.tensor([1.0], requires_grad=True, device="cpu").requires_grad

looped = []
looped.append(looped)
for data, kind, text in [
    ([[1, 2], [3]], ValueError, "expected sequence of length 2 at dim 1 (got 1)"),
    ([[1], 2], TypeError, "not a sequence"),
    ("ab", TypeError, "invalid data type 'str'"),
    (["a"], ValueError, "too many dimensions 'str'"),
    (looped, (ValueError, TypeError), ""),
    ([None], RuntimeError, "Could not infer dtype of NoneType"),
    ({1: 2}, RuntimeError, "Could not infer dtype of dict"),
    ([torch.ones(2)], ValueError, "only one element tensors"),
    (2**63, ValueError, "Overflow"),
]:
    with raises(kind, text):
        torch.tensor(data)
for data, dtype in [(300, torch.uint8), (-129, torch.int8), (float("nan"), torch.int32)]:
    with raises(RuntimeError, "without overflow"):
        torch.tensor(data, dtype=dtype)
with raises(RuntimeError, "floating point"):
    torch.tensor(1, requires_grad=True)

x = torch.arange(3.0)
assert torch.as_tensor(x) is x and torch.as_tensor(x, dtype=torch.int32).dtype == torch.int32
same(x.new_tensor([1, 2]), [1.0, 2.0], torch.float32)
assert torch.Tensor().shape == (0,) and torch.Tensor(2, 3).shape == (2, 3) and x.new(torch.Size([4])).shape == (4,)
same(torch.Tensor([2, 3]), [2.0, 3.0], torch.float32)
same(torch.LongTensor([2, 3]), [2, 3], torch.int64)
assert torch.Tensor(x.int()).dtype == torch.int32
with raises(TypeError):
    torch.LongTensor(x)
assert isinstance(x, torch.FloatTensor) and not isinstance(x, torch.LongTensor) and torch.is_tensor(x)

assert x.to(torch.float32) is x and x.to("cpu") is x and x.float() is x and x.cpu() is x and x.type_as(x) is x
assert x.to(x, copy=True) is not x
for converted in [
    x.to(torch.int32), x.to("cpu", torch.int32), x.to(dtype=torch.int32, device=None), x.to(x.int()), x.int(),
    x.type(torch.IntTensor), x.type("torch.IntTensor"), x.type(torch.int32),
]:
    same(converted, [0, 1, 2], torch.int32)
assert x.type() == "torch.FloatTensor"
assert torch.ones(2, 3, 4, 5).to(memory_format=torch.channels_last).stride() == (60, 1, 15, 3)
with raises((RuntimeError, AssertionError)):
    x.to("cuda")
assert not torch.cuda.is_available()

torch.set_default_dtype(torch.float64)
assert torch.tensor(1.0).dtype == torch.Tensor(1).dtype == torch.get_default_dtype() == torch.double
with raises(TypeError, "floating-point"):
    torch.set_default_dtype(torch.int32)
