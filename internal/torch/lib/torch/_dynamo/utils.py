"""Counts of what the compiler has done: counters["stats"]["unique_graphs"], and counters["graph_break"] by reason."""

from collections import Counter, defaultdict
from typing import Any

from torch import Tensor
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


def compile_times(repr: str = "str", aggregate: bool = False) -> Any:
    """The seconds spent on all graphs so far: a table, or with "csv" its headers and values."""
    seconds = f"{_host.seconds_compiling:.4f}"
    return (["compile"], [seconds]) if repr == "csv" else f"Function, Runtimes (s)\ncompile, {seconds}\n"


def is_compile_supported(device_type: str) -> bool:
    return device_type == "cpu"


def same(ref: Any, res: Any, fp64_ref: Any = None, *, tol: float = 1e-4, equal_nan: bool = False) -> bool:
    """Tells whether two results agree. Floats may differ by `tol`, or as much as `ref` does from `fp64_ref`."""
    from torch._dynamo._verify import agree, is_as_precise

    if isinstance(ref, Tensor):
        if not isinstance(res, Tensor) or (ref.shape, ref.dtype) != (res.shape, res.dtype):
            return False
        return agree(res, ref, tol, equal_nan=equal_nan) or (fp64_ref is not None and is_as_precise(res, ref, fp64_ref))
    if isinstance(ref, (list, tuple, dict)):
        keys = ref.keys() if isinstance(ref, dict) else range(len(ref))
        alike = isinstance(res, dict) and res.keys() == keys if isinstance(ref, dict) else len(res) == len(ref)
        return alike and all(same(ref[k], res[k], fp64_ref and fp64_ref[k], tol=tol, equal_nan=equal_nan) for k in keys)
    return bool(abs(ref - res) <= tol * (1 + abs(ref)) if isinstance(ref, float) else ref == res)
