import torch
from checks import raises, same

with torch.no_grad():
    assert not torch.is_grad_enabled()
    with torch.enable_grad():
        assert torch.is_grad_enabled()
with raises(KeyError), torch.inference_mode():
    assert torch.is_inference_mode_enabled() and not torch.is_grad_enabled()
    raise KeyError
assert torch.is_grad_enabled() and not torch.is_inference_mode_enabled()
torch.set_grad_enabled(False)
assert not torch.is_grad_enabled()
torch.set_grad_enabled(True)


def disabling(function):
    return torch.set_grad_enabled(False)(function)


for decorator in [torch.no_grad, torch.no_grad(), disabling, torch.inference_mode, torch.inference_mode()]:

    @decorator
    def function():
        return torch.is_grad_enabled()

    @decorator
    def generator():
        try:
            yield (yield torch.is_grad_enabled())
        except KeyError:
            yield torch.is_grad_enabled()

    assert function() is False and function.__name__ == "function"
    steps = generator()
    assert next(steps) is False and torch.is_grad_enabled()
    assert steps.send("echo") == "echo" and steps.throw(KeyError()) is False

assert torch.manual_seed(7) is torch.default_generator and torch.initial_seed() == 7
state = torch.get_rng_state()
first = torch.rand(3)
torch.set_rng_state(state)
same(torch.rand(3), first)
same(torch.rand(3, generator=torch.Generator().manual_seed(7)), first)
assert torch.Generator().manual_seed(-1).initial_seed() == 2**64 - 1
with raises(RuntimeError):
    torch.set_rng_state(state[:10])

torch.set_num_threads(1)
assert torch.get_num_threads() == 1
with raises(RuntimeError, "positive"):
    torch.set_num_threads(0)

x = torch.ones(2, requires_grad=True)
x.data.mul_(3)
assert x.requires_grad and not x.data.requires_grad and x.tolist() == [3, 3]
x.data = torch.zeros(1, dtype=torch.float64)
assert (x.shape, x.dtype, x.requires_grad) == ((1,), torch.float64, True)
assert not x.requires_grad_(False).requires_grad

with torch.autocast("cpu"):
    assert (torch.ones(1, 1) @ torch.ones(1, 1)).dtype == torch.bfloat16 and torch.is_autocast_enabled("cpu")
    with torch.amp.autocast("cpu", enabled=False):
        assert (torch.ones(1, 1) @ torch.ones(1, 1)).dtype == torch.float32
assert torch.autocast("cpu", torch.half)(torch.get_autocast_dtype)("cpu") == torch.half
assert not torch.is_autocast_enabled("cpu")
