"""Context managers, queries and helpers make no graph break, with any back end."""

import math

import torch
from checks import raises
from support import MAGNETO, agree, compiled
from torch import nn
from torch.nn.modules.utils import _ntuple, _pair, _quadruple, _single, _triple
from torch.overrides import TorchFunctionMode


def whole(function):
    for backend in ("inductor", "aot_eager", "eager", lambda module, inputs: module):
        agree(
            function,
            lambda: [(torch.arange(4.0).view(2, 2).requires_grad_(),)] * 2,
            breaks=0,
            fullgraph=True,
            backend=backend,
        )


@torch.no_grad()
def quiet(x):
    return x * 2


@torch.enable_grad()
def tracked(x):
    return x * 3


@torch.inference_mode()
def inferred(x):
    return x * 4


@torch.autocast("cpu", dtype=torch.bfloat16)
def narrow(x):
    return x @ x


@torch.profiler.record_function("named")
def named(x):
    return x - 1


@whole
def decorators(x):
    with torch.set_grad_enabled(False):
        return quiet(x), tracked(x), inferred(x), narrow(x), named(x), x + 1


@whole
def blocks(x):
    with torch.inference_mode():
        results = [x + 1, torch.is_inference_mode_enabled()]
    with torch.autocast("cpu"), torch.autograd.profiler.record_function("range"):
        results += [x @ x, torch.is_autocast_enabled("cpu"), torch.get_autocast_dtype("cpu")]
        with torch.autocast("cpu", enabled=False):
            results.append(x @ x)
    with torch.cpu.stream(torch.cpu.Stream()), torch._C.DisableTorchFunctionSubclass():
        torch.cpu.current_stream().wait_stream(None)
        results.append(x.sin())
    return results


@whole
def queries(x):
    return x * math.sqrt(2), [
        torch.is_tensor(x), torch.is_floating_point(x), torch.is_complex(x), torch.numel(x),
        torch.finfo(x.dtype).eps, torch.iinfo(torch.int8).min, torch.promote_types(x.dtype, torch.int64),
        torch.get_default_dtype(), torch.is_grad_enabled(), torch.are_deterministic_algorithms_enabled(),
        torch.jit.is_scripting(), torch.jit.is_tracing(), torch.fx._symbolic_trace.is_fx_tracing(),
        torch.onnx.is_in_onnx_export(), torch.overrides.has_torch_function((x,)),
        torch.overrides.has_torch_function_unary(x), torch.overrides.has_torch_function_variadic(x, 1),
        torch.jit.annotate(list[int], []), _single(1), _pair(2), _triple(3), _quadruple(4), _ntuple(2)([1, 2]),
        torch.ops.aten.sym_size(x, 0), torch.ops.aten.sym_stride(x, 0), torch.ops.aten.sym_size.int(x, 1),
    ]  # fmt: skip


@whole
def helpers(x):
    torch._assert(x.sum() > 0, "positive")
    out = torch.empty(2, 2)
    torch.add(x.detach(), 1, out=out)
    layers = nn.Sequential(nn.Flatten(0), nn.Softmax(0))
    return out, layers(x), torch.ops.aten.add.Tensor(x, x), torch.tensor([x.shape[0], 2.5]), x.data * 2


@whole
def built_inside(x):
    layer = nn.Linear(2, 2)
    nn.init.constant_(layer.weight, 0.5)
    nn.init.zeros_(layer.bias)
    return layer(x)


class Doubled(torch.Tensor):
    @classmethod
    def __torch_function__(cls, func, types, args=(), kwargs=None):
        result = super().__torch_function__(func, types, args, kwargs or {})
        return result * 2 if func is torch.exp else result


class SineIsCosine(TorchFunctionMode):
    def __torch_function__(self, func, types, args=(), kwargs=None):
        return (torch.cos if func is torch.sin else func)(*args, **(kwargs or {}))


@whole
def overrides(x):
    doubled = torch.exp(x.detach().as_subclass(Doubled))
    with SineIsCosine():
        return torch.sin(x), doubled.as_subclass(torch.Tensor), type(doubled).__name__


def transforms(x):
    total = lambda t: (t.sin() * t).sum()  # noqa: E731
    return [
        torch.func.grad(total)(x), torch.func.vmap(total)(x), torch.func.jacrev(total)(x),
        torch.func.jvp(total, (x,), (torch.ones_like(x),)), torch.func.vjp(total, x)[1](torch.tensor(2.0)),
    ]  # fmt: skip


def reverse_only(x):
    return torch.func.grad(lambda t: nn.functional.layer_norm(t @ t, [2]).sin().sum())(x)


whole(reverse_only)
agree(
    reverse_only, lambda: [(torch.arange(4.0).view(2, 2),)], graphs=1, fullgraph=True, backend=lambda module, _: module
)
for name in ("inductor", "eager"):
    agree(transforms, lambda: [(torch.arange(4.0).view(2, 2),)] * 2, graphs=1, fullgraph=True, backend=name)

# A query is folded under a guard.
deterministic = compiled(lambda x: x + torch.are_deterministic_algorithms_enabled(), fullgraph=True)
for on in (False, True, False):
    torch.use_deterministic_algorithms(on)
    assert deterministic(torch.zeros(())).item() == on

if MAGNETO:
    assert compiled(lambda: torch.compiler.is_compiling(), fullgraph=True)()
    for make, kind in [
        (lambda: torch.nested.nested_tensor([torch.ones(1)]), "nested tensors"),
        (lambda: torch.sparse_coo_tensor([[0]], [1.0]), "sparse tensors"),
        (lambda: torch.ones(2).to_sparse(), "sparse tensors"),
        (
            lambda: __import__("torch.distributed.tensor").distributed.tensor.DTensor.from_local(torch.ones(1)),
            "DTensor",
        ),
    ]:
        with raises(NotImplementedError, kind):
            compiled(make)()
