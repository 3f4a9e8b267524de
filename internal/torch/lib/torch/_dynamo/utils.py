"""Counts of what the compiler has done: counters["stats"]["unique_graphs"], and counters["graph_break"] by reason."""

from collections import Counter, defaultdict

from torch._dynamo import _host

counters: defaultdict[str, Counter[str]] = defaultdict(Counter)
for _group, _counts in _host.counters.items():
    counters[_group].update(_counts)
_host.counters = counters


class CompilationMetrics:
    """One compiled graph."""

    def __init__(self, compile_id: str, stack: tuple[tuple[str, int, str], ...], operators: int) -> None:
        self.compile_id, self.graph_op_count = compile_id, operators
        self.co_filename, self.co_firstlineno, self.co_name = stack[-1] if stack else ("", 0, "")


def get_compilation_metrics() -> list[CompilationMetrics]:
    """The latest graphs, oldest first."""
    return [CompilationMetrics(*record) for record in _host.metrics]


def clear_compilation_metrics() -> None:
    _host.metrics.clear()


def is_compile_supported(device_type: str) -> bool:
    return device_type == "cpu"
