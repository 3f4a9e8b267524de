"""Each setting that acts has its effect, and the table refuses what it does not know."""

import contextlib
import io
import logging
import os
import sys
import unittest
import warnings

import torch
from checks import raises
from support import compiled, expect, only_magneto
from torch import nn
from torch._dynamo import config, exc, utils
from torch._dynamo.testing import CompileCounter

only_magneto()
x = torch.ones(2)


def graphs(function, calls, options=None, **settings):
    with config.patch(settings):
        fast = compiled(function, **(options or {}))
        for args in calls:
            fast(*args)
    return utils.counters["stats"]["unique_graphs"]


def stderr_of(function, *calls, **settings):
    with contextlib.redirect_stderr(io.StringIO()) as text:
        graphs(function, calls, **settings)
    return text.getvalue()


with raises(AttributeError, "nearest setting is 'recompile_limit'"):
    config.recompile_limt = 1
with raises(TypeError, "must be of type int"), config.patch(verbose=True, recompile_limit="many"):
    pass
with raises(ValueError, "must be one of"):
    config.side_effect_replay_policy = "loud"
assert not config.verbose and config.patch("cache_size_limit", 2)(lambda: config.recompile_limit)() == 2
saved = config.save_config()
config.cache_size_limit = 5
config.load_config(saved)
assert config.recompile_limit == 8
with warnings.catch_warnings(record=True) as caught, config.patch(optimize_ddp="python_reducer", allow_rnn=True):
    assert not caught
with raises(ValueError, "must be one of"):
    config.optimize_ddp = "sometimes"

sizes = [(torch.ones(n),) for n in (2, 3, 4)]
for calls, default, setting, changed in [
    ([(n, 1) for (n,) in sizes], 2, {"automatic_dynamic_shapes": False}, 3),
    ([(n, 1) for (n,) in sizes], 2, {"assume_static_by_default": False}, 1),
    ([(x, n) for n in (2, 3, 4)], 2, {"specialize_int": True}, 3),
    ([(x, n) for n in (2.0, 3.0, 4.0)], 2, {"specialize_float": True}, 3),
    ([(nn.Parameter(n), 1) for (n,) in sizes], 3, {"force_parameter_static_shapes": False}, 2),
    ([(x, 1)], 1, {"disable": True}, 0),
]:
    assert (graphs(lambda a, b: a * b, calls), graphs(lambda a, b: a * b, calls, **setting)) == (default, changed), (
        setting
    )

holder = nn.Module()


def resized():
    for (holder.table,) in sizes:
        yield (torch.ones(7),)


for static, count in (True, 2), (False, 1):
    options = {"force_nn_module_property_static_shapes": static}
    assert graphs(lambda a: a + holder.table.sum(), resized(), {"dynamic": True}, **options) == count

# A graph serves only the settings that it was made under.
fast = compiled(torch.sin)
for on in (False, True, False, True):
    with config.patch(specialize_int=on):
        fast(x)
expect(graphs=2)

labels = [(x, "a" * n) for n in range(1, 7)]
for limit in ("recompile_limit", "accumulated_recompile_limit"):
    warning = stderr_of(lambda a, label: a * len(label), *labels, **{limit: 3})
    assert warning.count("label changed from 'aaa' to 'aaaa'") == warning.count("hit config") == 1
    expect(graphs=3)

marked = torch.ones(4)
torch._dynamo.mark_dynamic(marked, 0)
with raises(RuntimeError, "You marked a.size(0) as dynamic"):
    graphs(lambda a: a + 1 if a.shape[0] == 4 else a, [(marked,)])
assert graphs(lambda a: a + 1 if a.shape[0] == 4 else a, [(marked,)], allow_ignore_mark_dynamic=True) == 1
assert graphs(lambda a: a + 1 if a.shape[0] % 4 == 0 else a, [(marked,)]) == 1


def asserting(a):
    assert a.sum() > 0
    return a + 1


assert (graphs(asserting, [(x,)]), graphs(asserting, [(x,)], rewrite_assert_with_torch_assert=False)) == (1, 2)
graphs(asserting, [(-x,)], do_not_emit_runtime_asserts=True)
graphs(lambda a: (a * a).sum().backward(), [(torch.ones(2, requires_grad=True),)], trace_autograd_ops=True)
expect(graphs=1, breaks=0)

log = []
graphs(lambda a: log.append(a + 1), [(x,)], replay_side_effects=False)
with raises(RuntimeError, "side effects on: the global log"):
    graphs(lambda a: log.append(a + 1), [(x,)], side_effect_replay_policy="error")
assert log == []

for allowed in (False, True):
    graphs(lambda a: a, [(x,)], {"backend": (counter := CompileCounter())}, allow_empty_graphs=allowed)
    assert counter.frame_count == allowed


def printing(a):
    print("sum", a.sum(), sep="=")
    return a + 1


for setting, text in ("reorderable_logging_functions", "sum=tensor(2.)\n" * 2), ("ignore_logging_functions", ""):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        graphs(printing, [(x,)] * 2, {"fullgraph": True}, **{setting: {print}})
    assert output.getvalue() == text


def ranged(a):
    with torch.profiler.record_function("inner"):
        return a + 1


for on in (False, True):
    with torch.profiler.profile() as profile:
        graphs(
            ranged, [(x,)], capture_profiler_record_function=on, record_runtime_overhead=on, pt2_compile_id_prefix="p"
        )
    names = {event.name for event in profile.events()}
    assert names == {"Torch-Compiled Region: p/0"} | ({"inner", "compile"} if on else set()), names
    utils.clear_compilation_metrics()
    graphs(ranged, [(x,)], log_compilation_metrics=on)
    assert [record.co_name for record in utils.get_compilation_metrics()] == ["ranged"] * on
    with raises(exc.Unsupported) if not on else raises(exc.Unsupported, "<embedded>"):
        graphs(lambda a: torch._dynamo.graph_break(), [(x,)], {"fullgraph": True}, verbose=on)


def noisy(a, label):
    b = a.sin() * len(label)
    torch._dynamo.graph_break()
    return b


assert "inputs: a: float32[2]" in stderr_of(noisy, (x, "a"), log_graph_in_out_metadata=True)
path = os.path.join(sys.argv[1], "log.txt")
for name, text in {
    "graph_breaks": "torch._dynamo.graph_break()",
    "recompiles": "a.shape changed from [2] to [3]",
    "guards": "label is 'a'",
    "dynamic": "s0 = a.size(0) = 3",
    "graph_code": "torch.ops.aten.sin.default(a)",
    "aot_graphs": "= sin %",
    "output_code": "sin",
}.items():
    torch._logging.set_logs(**{name: True})
    logged = stderr_of(noisy, (x, "a"), (torch.ones(3), "a"), log_file_name=path)
    assert text in logged and all(line.startswith(f"[__{name}]") for line in logged.splitlines()), (name, logged)
    with open(path) as file:
        assert file.read().endswith(logged)
torch._logging.set_logs()
assert stderr_of(noisy, (x, "a")) == ""
with raises(TypeError, "graph_breaks"):
    torch._logging.set_logs(graf_breaks=True)


def off_by(amount):
    return {"backend": lambda module, inputs: lambda a: [module(a)[0] + amount]}


def draws(a):
    return a[::2].add_(1) + torch.rand(2)


for options, a, setting in [
    (off_by(0.1), x, {"repro_tolerance": 0.5}),
    (off_by(1), x.long(), {"repro_ignore_non_fp": True}),
]:
    with raises(exc.BackendCompilerFailed, "incorrect results"):
        graphs(torch.neg, [(a,)], options, verify_correctness=True)
    graphs(torch.neg, [(a,)], options, verify_correctness=True, **setting)

outcomes = []
with config.patch(verify_correctness=True):
    for function in (draws, compiled(draws)):
        torch.manual_seed(0)
        written = torch.ones(8)[::2]
        outcomes.append([function(written).tolist(), function(written).tolist(), written.tolist()])
    layer = nn.Linear(2, 2)
    compiled(layer)(x).sum().backward()
assert outcomes[0] == outcomes[1] and layer.bias.grad.tolist() == [1, 1]

with config.patch(specialize_int=True):
    digest, statements = config.get_hash(), config.codegen_config()
assert digest != config.get_hash() and statements == "torch._dynamo.config.specialize_int = True"
assert torch.compiler.config.job_id is None

tiny = [(torch.ones(n),) for n in (3, 4, 1, 0)]
assert (graphs(torch.neg, tiny), graphs(torch.neg, tiny, automatic_dynamic_shapes_mark_as="unbacked")) == (4, 2)


def checked(a):
    if a.size(0) > 8:
        return a
    torch._check(a.size(0) % 2 == 0, lambda: "odd")
    return a + 1


for deferred, text in (False, "Recompiling"), (True, "odd"):
    with config.patch(prefer_deferred_runtime_asserts_over_guards=deferred, error_on_recompile=True):
        (fast := compiled(checked, dynamic=True))(x)
        with raises(RuntimeError, text):
            fast(torch.ones(3))
        with raises(exc.RecompileError):
            fast(torch.ones(10))

with raises(exc.FailOnRecompileLimitHit):
    graphs(lambda a, label: a * len(label), labels, recompile_limit=2, fail_on_recompile_limit_hit=True)


def history():
    return [(torch.ones(2, requires_grad=True) * 2,)]


def backward(a):
    a.sum().backward()


for outer in (False, True):
    override = {"compiled_autograd": True, "compiled_autograd_kwargs_override": {"fullgraph": not outer}}
    with contextlib.nullcontext() if outer else raises(exc.Unsupported, "backward pass"):
        graphs(backward, history(), {"fullgraph": outer}, **override)
with raises(ValueError, "only have the key"):
    config.compiled_autograd_kwargs_override = {"mode": "fast"}


def calls_twice(a):
    return asserting(asserting(a))


assert "the back end" in stderr_of(calls_twice, (x,), cprofile=True)
table = stderr_of(calls_twice, (x,), dynamo_profiler=(path := os.path.join(sys.argv[1], "capture.prof")))
rows = [(line.split()[0], line.rpartition("(")[2]) for line in table.splitlines()[2:]]
assert rows == [("1", "calls_twice)"), ("2", "asserting)")] and os.path.getsize(path) > 0, table

torch._logging.set_logs(aot_graphs=True, bytecode=True)
with contextlib.redirect_stderr(io.StringIO()) as text:
    compiled(torch.sin)(torch.ones(2, requires_grad=True)).sum().backward()
torch._logging.set_logs()
assert "= cos %" in text.getvalue().partition("graph 0, backward")[2], text.getvalue()


def forbidding(a, forbids):
    with torch._dynamo.error_on_graph_break(forbids):
        return noisy(a, "a")


with raises(exc.Unsupported, "in noisy"):
    graphs(forbidding, [(x, True)])
with torch._dynamo.error_on_graph_break(True):
    graphs(forbidding, [(x, False)])
    with raises(exc.Unsupported):
        graphs(noisy, [(x, "a")])
graphs(noisy, [(x, "a")])

with config.patch(_save_config_ignore={"verbose"}, verbose=True, repro_level=3):
    saved = config.save_config()
with config.patch(config.get_config_copy()):
    config.load_config(saved)
    assert (config.verbose, config.repro_level) == (False, 3)


@config.patch(recompile_limit=3)
class Case(unittest.TestCase):
    pass


Case.setUpClass()
assert config.recompile_limit == 3
Case.tearDownClass()
assert config.recompile_limit == 8

heard = io.StringIO()
logging.getLogger("torch._dynamo").addHandler(logging.StreamHandler(heard))
stderr_of(lambda a, label: a * len(label), *labels, recompile_limit=1)
assert "hit config.recompile_limit" in heard.getvalue()

assert utils.same({"a": [x, 1.0]}, {"a": [x + 1e-6, 1.0]}) and not utils.same([x], [x + 1])
assert float(utils.compile_times("csv")[1][0]) > 0
