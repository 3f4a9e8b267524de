import torch
from checks import raises, same
from torch.overrides import TorchFunctionMode, handle_torch_function, has_torch_function


class Tagged(torch.Tensor):
    pass


class Finer(Tagged):
    pass


plain = torch.ones(2, 2)
x = plain.as_subclass(Tagged)
x.tag = "kept"
for result in [x + 1, 1 - x, plain * x, torch.cat([plain, x]), x[0], x.T, x.max(0).values, x.data]:
    assert type(result) is Tagged
assert x.add_(1) is x and x.tag == "kept" and plain[0, 0] == 2
assert type(x + plain.as_subclass(Finer)) is Finer and repr(Tagged([1])) == "Tagged([1.])"
assert has_torch_function((plain, x)) and not has_torch_function((plain, 1))
with torch._C.DisableTorchFunctionSubclass():
    assert type(x + 1) is torch.Tensor


class Quiet(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl


assert type(torch.Tensor._make_subclass(Quiet, plain) + 1) is torch.Tensor


class Diagonal:
    @classmethod
    def __torch_function__(cls, func, types, args=(), kwargs=None):
        return (func, types, kwargs) if func in (torch.mean, torch.Tensor.mul, custom) else NotImplemented


def custom(value):
    return handle_torch_function(custom, (value,), value) if has_torch_function((value,)) else "plain"


assert torch.mean(Diagonal(), dim=0) == (torch.mean, (Diagonal,), {"dim": 0})
assert plain.mul(Diagonal())[0] is torch.Tensor.mul
assert custom(Diagonal())[0] is custom and custom(plain) == "plain"
with raises(TypeError):
    torch.neg(Diagonal())


class Logging(TorchFunctionMode):
    def __init__(self, name, log):
        self.name, self.log = name, log

    def __torch_function__(self, func, types, args=(), kwargs=None):
        self.log.append((self.name, func.__name__))
        return func(*args, **(kwargs or {}))


log = []
with Logging("outer", log), Logging("inner", log):
    y = torch.ones(1).neg()
assert log == [("inner", "ones"), ("outer", "ones"), ("inner", "neg"), ("outer", "neg")], log
same(y, [-1])

# Tensor is an ordinary class, which a program may add to.
torch.Tensor.doubled = lambda self: self * 2
same(y.doubled(), [-2])
