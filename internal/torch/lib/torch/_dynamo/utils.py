"""Counts of what the compiler has done: counters["stats"]["unique_graphs"], and counters["graph_break"] by reason."""

from collections import Counter, defaultdict

from torch._dynamo import _host

counters: defaultdict[str, Counter[str]] = defaultdict(Counter)
for _group, _counts in _host.counters.items():
    counters[_group].update(_counts)
_host.counters = counters
