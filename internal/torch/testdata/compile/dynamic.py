"""Sizes and numbers are constants until they change, and symbols from then on."""

import math

import torch
from checks import raises
from support import agree, compiled, expect, only_magneto
from torch import nn
from torch._dynamo import config, exc


def ramp(*sizes):
    return torch.arange(float(torch.Size(sizes).numel())).view(sizes) / 8


def flatten(v):
    batch, width = v.shape
    return (v * batch).view(batch * width // 2, 2).sum(1) / width, batch + 1


def batches():
    return [(ramp(n, 6),) for n in range(2, 66)]


agree(flatten, batches, graphs=2)
agree(flatten, batches, graphs=1, dynamic=True)
agree(lambda v: (v + 1, divmod(len(v), 4)), batches, graphs=2)
agree(flatten, lambda: batches()[:5], graphs=5, dynamic=False)
agree(lambda v: v + 1 if len(v) > 4 else v - 1, batches, graphs=3)
agree(lambda v: (v * 2, v[1:]), lambda: [(ramp(40)[n : n + 4],) for n in range(20)], graphs=2)
agree(lambda v, rate: v * (1 - rate / 2), lambda: [(ramp(3), n / 16) for n in range(20)], graphs=2)
agree(lambda v, n: (v, n**40, n * n * n * n), lambda: [(ramp(3), n) for n in (2, 3, 1 << 20, 1 << 70)])
agree(lambda v, n: v / (1 / n if n else 1), lambda: [(ramp(3), n) for n in (2, 3, 0, 4)], graphs=3)
agree(lambda v, shape: v.view(shape) + 1, lambda: [(ramp(n * 4), (n, 4)) for n in range(2, 12)], graphs=2)


def scaled(v):
    n = len(v)
    return v / math.sqrt(n), v * math.log(n, 2), math.ceil(n / 2), int(n * 0.7), round(n / 3), abs(5 - n)


agree(scaled, batches, graphs=2, fullgraph=True)
agree(lambda v: v[: int(len(v) * 0.5)] * 2, batches)


def cycle(v, k):
    for _ in range(200):
        k = (k * k + 1) % 11
    return v * k, k


def whittle(v):
    for _ in range(40):
        v = torch.cat([v[1::2], v[::3], v[::6]])
    return v


agree(cycle, lambda: [(ramp(2), k) for k in range(9)], graphs=2)
agree(whittle, lambda: [(ramp(n),) for n in (50, 51, 52)])


class Decoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.position, self.keys = 0, torch.zeros(0, 4)

    def forward(self, token):
        self.keys = torch.cat([self.keys, token[None] + self.position])
        self.position += 1
        return (self.keys @ token).softmax(0) @ self.keys


eager, fast = Decoder(), compiled(Decoder(), fullgraph=True)
with torch.no_grad():
    for step in range(200):
        token = ramp(4).cos() / (step + 1)
        assert torch.allclose(eager(token), fast(token), atol=1e-3)
assert type(fast.position) is int and fast.position == 200
expect(graphs=3)

marked = ramp(2, 6)
torch._dynamo.mark_dynamic(marked, 0)
agree(flatten, lambda: [(marked,), *batches()], graphs=1)


def from_data(v):
    count = (v > 1).sum().item()
    torch._check(count >= 2)
    return torch.ones(count + 1) * v[v > 1].mean(), v[:count] * v[0].item()


agree(from_data, lambda: [(ramp(16) + n / 8,) for n in range(8)], fullgraph=True)


def checked(v):
    count = (v > 1).sum().item()
    torch._check(count >= 2)
    torch._check(count < 100)
    if count >= 2 and count > 0 and count != 1 and count <= 200:
        return torch.ones(count)
    return v


def checked_too_little(v):
    count = (v > 1).sum().item()
    torch._check(count >= 2)
    return v if count > 2 else -v


def symbolic_helpers(v):
    n = len(v)
    return v * torch.sym_max(n, 4), torch.sym_min(n, 3.5), torch.sym_int(n / 2), torch.sym_float(n), torch.sym_not(n)


agree(checked, lambda: [(ramp(16) + n / 8,) for n in range(8)], fullgraph=True)
agree(symbolic_helpers, lambda: batches()[:4], fullgraph=True)
assert repr(torch.sym_max(3, 2.0)) == "3.0" and torch.sym_sum([1, 2]) == 3 and torch.sym_ite(False, 1, 2) == 2

unbacked = ramp(2, 6)
torch._dynamo.decorators.mark_unbacked(unbacked, 0)
agree(lambda v: v * 2, lambda: [(unbacked,), *batches()], graphs=1)

only_magneto()
with raises(exc.UserError, "a branch on a number"):
    compiled(checked_too_little, fullgraph=True)(ramp(16))
with raises(exc.UserError, "a branch on a number"):
    compiled(lambda v: v if v.sum().item() * 2 > 0 else -v, fullgraph=True)(ramp(2))
with config.patch(cache_size_limit=2):
    agree(lambda v, s: v * len(s), lambda: [(ramp(2), "a" * n) for n in range(2, 9)], graphs=2)
    with raises(exc.FailOnRecompileLimitHit, "recompile_limit (2)"):
        agree(flatten, batches, fullgraph=True, dynamic=False)
with config.patch(error_on_recompile=True), raises(exc.RecompileError, "v.shape changed from [2, 6] to [3, 6]"):
    agree(flatten, batches)
assert config.recompile_limit == 8
with raises(AttributeError, "does not exist"):
    config.no_such_setting = 1

with raises(Exception, "20 not in range [2, 10]"):
    too_long = ramp(20)
    torch._dynamo.mark_dynamic(too_long, 0, min=2, max=10)
    torch.compile(lambda v: v * 2, backend="eager")(too_long)
