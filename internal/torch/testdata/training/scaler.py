"""GradScaler skips the steps that overflow, and adapts its scale."""

import warnings

import torch
from checks import raises, same

x = torch.ones(2, requires_grad=True)
optimizer = torch.optim.SGD([x], 0.125)
scaler = torch.amp.GradScaler("cpu", init_scale=8, growth_interval=2)
seen = []
for factor in 1.0, float("inf"), 1.0, 1.0, float("nan"):
    optimizer.zero_grad()
    scaler.scale((x * factor).sum()).backward()
    scaler.step(optimizer)
    scaler.update()
    seen.append((x[0].item(), scaler.get_scale()))
assert seen == [(0.875, 8), (0.875, 4), (0.75, 4), (0.625, 8), (0.625, 4)], seen

optimizer.zero_grad()
scaler.scale([x.sum()])[0].backward()
same(x.grad, [4.0, 4.0])
scaler.unscale_(optimizer)
same(x.grad, [1.0, 1.0])
with raises(RuntimeError, "already been called"):
    scaler.unscale_(optimizer)
scaler.step(optimizer)
with raises(RuntimeError, "already been called"):
    scaler.step(optimizer)
scaler.update()

warnings.simplefilter("ignore")
state = dict(scale=4.0, growth_factor=2.0, backoff_factor=0.5, growth_interval=2, _growth_tracker=1)
other = torch.cpu.amp.GradScaler()
other.load_state_dict(scaler.state_dict())
assert other.state_dict() == state

absent = torch.cuda.amp.GradScaler()
assert not absent.is_enabled() and absent.scale(x) is x and absent.state_dict() == {}
with torch.cuda.amp.autocast():
    assert (x @ x).dtype == torch.float32
with torch.cpu.amp.autocast():
    assert (x @ x).dtype == torch.bfloat16

modes = []


class Watched(torch.autograd.Function):
    @staticmethod
    @torch.amp.custom_fwd(device_type="cpu", cast_inputs=torch.float32)
    def forward(ctx, x):
        modes.append((x.dtype, torch.is_autocast_enabled("cpu")))
        return x * 2

    @staticmethod
    @torch.amp.custom_bwd(device_type="cpu")
    def backward(ctx, grad):
        modes.append((grad.dtype, torch.is_autocast_enabled("cpu")))
        return grad * 2


with torch.autocast("cpu"):
    Watched.apply(x @ x).backward()
assert modes == [(torch.float32, False)] * 2
