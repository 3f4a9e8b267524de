import torch
from checks import raises, same

x = torch.arange(6, dtype=torch.int16)
view = x[2:]
assert view.data_ptr() == x.data_ptr() + 4 and view.untyped_storage().data_ptr() == x.data_ptr()
assert view.untyped_storage().nbytes() == 12 and view.untyped_storage().tolist()[:4] == [0, 0, 1, 0]
assert view.storage().tolist() == x.tolist() and x.clone().data_ptr() != x.data_ptr()

window = x.new_empty(0).set_(x.untyped_storage(), 1, (2, 2), (2, 1))
same(window, [[1, 2], [3, 4]])
assert x.new_empty(0).set_(view).is_set_to(view) and window.set_().shape == (0,)
for size, stride in [((2,), (-1,)), ((2, 2), (1,)), ((2**40, 2**40), (2**40, 1))]:
    with raises(RuntimeError):
        x.new_empty(0).set_(x.untyped_storage(), 0, size, stride)

# Views follow a storage that grows.
x.resize_(3, 4)[0] = 9
assert x.shape == (3, 4) and view.tolist() == [9, 9, 4, 5]
same(x.resize_as_(view), [9, 9, 9, 9])
with raises(RuntimeError, "require grad"):
    torch.ones(1, requires_grad=True).resize_(2)

same(torch.frombuffer(bytearray(b"\x00\x01\x00\x02\x00"), dtype=torch.int16, offset=1), [1, 2])
with raises(ValueError):
    torch.frombuffer(bytearray(3), dtype=torch.int16)
