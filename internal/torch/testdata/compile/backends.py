"""A back end gets a graph that it can read, print, edit and call, and what it gives is what runs."""

import copy
import operator

import torch
from checks import raises, same
from support import agree, compiled, expect, only_magneto
from torch import fx, nn
from torch._dynamo import config, exc
from torch._dynamo.testing import CompileCounter, CompileCounterWithBackend

only_magneto()
aten = torch.ops.aten
x = torch.tensor([[1.0, -2], [3, 4]])
graphs = []


def keeping(module, inputs):
    graphs.append(module)
    module(*inputs)  # the examples are safe to use, even for a graph that writes
    return module.forward


def function(x, scale):
    values, indices = (x.sin() * scale).max(dim=1)
    return values + indices


compiled(function, backend=keeping)(x, 2)
assert graphs[0].code == """def forward(self, x):
    sin = torch.ops.aten.sin.default(x);  x = None
    mul = torch.ops.aten.mul.Tensor(sin, 2);  sin = None
    max_1 = torch.ops.aten.max.dim(mul, 1);  mul = None
    getitem = operator.getitem(max_1, 0)
    getitem_1 = operator.getitem(max_1, 1);  max_1 = None
    add = torch.ops.aten.add.Tensor(getitem, getitem_1);  getitem = getitem_1 = None
    return (add,)
""", graphs[0].code  # fmt: skip
nodes = list(graphs[0].graph.nodes)
assert [node.op for node in nodes] == ["placeholder", *["call_function"] * 6, "output"]
assert (
    nodes[1].target is aten.sin.default and list(nodes[1].users) == [nodes[2]] and nodes[4].target is operator.getitem
)
assert "%sin : [num_users=1] = call_function[target=torch.ops.aten.sin.default](args = (%x,)" in str(graphs[0].graph)
assert 'add: "float32[2]"' in graphs[0].print_readable(print_output=False) and "in function" in nodes[1].stack_trace
same(fx.Interpreter(graphs[0]).run(x)[0], function(x, 2))
same(copy.deepcopy(graphs[0])(x)[0], function(x, 2))


def editing(module, inputs):
    graph = module.graph
    for node in graph.find_nodes(op="call_function", target=aten.sin.default):
        with graph.inserting_after(node):
            node.replace_all_uses_with(graph.call_method("abs", node.args))
    for node in graph.find_nodes(op="call_function", target=aten.mul.Tensor):
        node.target = torch.sub
    assert graph.eliminate_dead_code()
    graph.lint()
    module.recompile()
    return torch._dynamo.lookup_backend("inductor")(module, inputs)


assert compiled(function, backend=editing)(x, 2).tolist() == [1, 3]
assert compiled(torch.sin, backend=lambda module, inputs: lambda x: [x * 0 + 7])(torch.ones(1)).item() == 7
with raises(TypeError, "tuple of 1 tensor"):
    compiled(torch.sin, backend=lambda module, inputs: lambda x: None)(x)
with raises(RuntimeError, "still had 1 users"):
    graphs[0].graph.erase_node(nodes[1])


def writes(x, log):
    row = x[0]
    row.mul_(2)
    log.append(row)
    x[x > 5] = 0
    return x.t().reshape(x.shape[0] * 2), x.data


def guarded(x, index):
    x += 1
    try:
        return x[index] + torch.rand(1) * 0
    except IndexError:
        return -x


for backend in ("eager", "aot_eager", keeping):
    agree(writes, lambda: [(torch.arange(2.0 * n).view(n, 2), []) for n in range(2, 6)], backend=backend)
    agree(guarded, lambda: [(torch.ones(2), torch.tensor([i])) for i in (0, 5, 1)], graphs=1, backend=backend)


def failing(module, inputs):
    def run(*args):
        raise RuntimeError("the back end's own error")

    return run


with raises(RuntimeError, "own error"):
    compiled(guarded, backend=failing)(torch.ones(2), torch.tensor([0]))

model, counter = nn.Sequential(nn.Linear(2, 2), nn.ReLU()), CompileCounterWithBackend("inductor")
compiled(model, backend=counter)(x).sum().backward()
assert (counter.frame_count, counter.op_count) == (1, 2) and model[0].weight.grad is not None
assert [node.name for node in counter.graphs[0].graph.find_nodes(op="placeholder")][1:] == ["_0_weight", "_0_bias"]
model.compile(backend=(counter := CompileCounter()))
model(x)
assert counter.frame_count == 1

told = []


@torch._dynamo.register_backend
def listening(module, inputs, **extras):
    told.append(extras)
    return module


assert "listening" in torch._dynamo.list_backends() and "eager" not in torch.compiler.list_backends()
compiled(torch.sin, backend="listening", mode="fast")(x)
torch._dynamo.optimize("listening", nopython=True)(torch.cos)(x)
torch.compile(backend=listening, options={"level": 2})(torch.tan)(x)
torch.compile(torch.exp, backend=listening, disable=True)(x)
assert told == [{"mode": "fast"}, {}, {"options": {"level": 2}}]
with raises(exc.InvalidBackend, "'inductor'"):
    torch.compile(torch.sin, backend="inducter")
with raises(exc.BackendCompilerFailed, "did not return callable"):
    compiled(torch.sin, backend=lambda module, inputs: None)(x)


def marked(x):
    return x + torch.compiler.is_compiling()


def compiles(fast, size):
    return fast(torch.zeros(size))[0].item() == 1


fast = compiled(marked, dynamic=False)
assert compiles(fast, 2)
with torch.compiler.set_stance("force_eager"):
    assert not compiles(fast, 2)
with torch.compiler.set_stance("eager_on_recompile"):
    assert compiles(fast, 2) and not compiles(fast, 3)
with torch.compiler.set_stance("fail_on_recompile"), raises(RuntimeError, "fail_on_recompile"):
    assert compiles(fast, 2)
    compiles(fast, 3)
with torch.compiler.set_stance(force_backend=(counter := CompileCounter())):
    assert compiles(fast, 2) and counter.frame_count == 1
assert compiles(fast, 3)
with torch.compiler.set_stance("eager_then_compile"):
    fast = compiled(marked)
    assert [compiles(fast, size) for size in (2, 3, 4)] == [False, True, True]
    expect(graphs=1)
with raises(RuntimeError, "set_stance"):
    compiled(lambda: torch.compiler.set_stance("force_eager"))()
with config.patch(debug_backend_override=">=1:listening"):
    fast = compiled(marked, dynamic=False)
    assert compiles(fast, 2) and len(told) == 3 and compiles(fast, 3) and len(told) == 4
