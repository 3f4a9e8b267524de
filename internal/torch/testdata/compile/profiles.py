"""Profiles count outermost operators exactly, inside graphs and outside."""

import gzip
import json
import os
import sys

import torch
from support import compiled, only_magneto
from torch._dynamo.profiler import ProfileMetrics, Profiler, fx_insert_profiling
from torch.profiler import profile, record_function, schedule

only_magneto()
x = torch.ones(4, 4)


def four(x):
    return torch.nn.functional.linear(x.sin(), x).softmax(0) + 1


for backend in ("inductor", "eager", fx_insert_profiling):
    fast, profiler = compiled(four, backend=backend), Profiler()
    with profiler.prof:
        four(fast(x))
    result = profiler.results()
    assert result.tocsv()[:5] == [1, 1, 4, 8, 0.5] and result.captured.fusions == 3, str(result)
    assert str(result).startswith(" 1 graphs  1 graph calls    4/   8 =  50% ops")
assert ((ProfileMetrics(2.0, 3, 1) + ProfileMetrics(2.0, 1, 1)) / 2).tocsv() == [2, 2]

with profile(record_shapes=True, with_stack=True, with_flops=True) as recorded:
    with record_function("outer"):
        x.sin().sin()
    compiled(lambda a: (a @ a).relu())(x)
averages = {event.key: event for event in recorded.key_averages()}
assert averages["aten::sin"].count == 2 and averages["#0 matmul"].flops == 2 * 4**3
outer = recorded.events()[0]
assert [child.input_shapes for child in outer.cpu_children] == [[[4, 4]]] * 2 and "profiles.py(" in outer.stack[0]
table = recorded.key_averages().table(sort_by="count", row_limit=1).splitlines()
assert "Self CPU %" in table[1] and table[3].split()[0] == "aten::sin" and len(table) == 6

recorded.export_chrome_trace(path := os.path.join(sys.argv[1], "trace.json"))
with open(path) as file:
    assert [event["name"] for event in json.load(file)["traceEvents"]] == [event.name for event in recorded.events()]

counts = []
with profile(
    schedule=schedule(wait=1, warmup=1, active=2, repeat=2),
    on_trace_ready=lambda done: counts.append(len(done.events())),
) as stepped:
    for _ in range(12):
        x.sin()
        stepped.step()
assert counts == [2, 2]

with profile(schedule=schedule(wait=1, warmup=0, active=1), acc_events=True) as kept:
    for _ in range(6):
        x.sin()
        kept.step()
spans = [event.time_range for event in kept.events()]
assert kept.events().total_average().count == 3 and spans[0].end <= spans[1].start <= spans[1].end <= spans[2].start
kept.export_chrome_trace(path + ".gz")
with gzip.open(path + ".gz") as file:
    assert len(json.load(file)["traceEvents"]) == 3
