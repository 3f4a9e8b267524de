"""What share of a program's operators, and of their time, runs inside captured graphs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from torch import _C
from torch.profiler import profile, record_function
from torch.profiler._events import FunctionEvent

_REGION = "TORCHDYNAMO"


@dataclass
class ProfileMetrics:
    microseconds: float = 0.0
    operators: float = 0
    fusions: float = 0
    graphs: int = 0

    def __add__(self, other: ProfileMetrics) -> ProfileMetrics:
        if not isinstance(other, ProfileMetrics):
            raise AssertionError(f"Expected ProfileMetrics, got {type(other)}")
        return ProfileMetrics(*(mine + theirs for mine, theirs in zip(self._amounts(), other._amounts(), strict=True)))

    def __iadd__(self, other: ProfileMetrics) -> ProfileMetrics:
        self.microseconds, self.operators, self.fusions = (self + other)._amounts()
        return self

    def __truediv__(self, other: ProfileMetrics | int) -> ProfileMetrics:
        divisors = (other,) * 3 if isinstance(other, int) else other._amounts()
        return ProfileMetrics(*(mine / max(by, 1) for mine, by in zip(self._amounts(), divisors, strict=True)))

    def _amounts(self) -> tuple[Any, Any, Any]:
        return self.microseconds, self.operators, self.fusions

    def __str__(self) -> str:
        return f"{self.operators:4.0%} ops {self.microseconds:4.0%} time"

    def tocsv(self) -> list[float]:
        return [self.operators, self.microseconds]


class ProfileResult:
    def __init__(self, captured: ProfileMetrics | None, total: ProfileMetrics | None, unique_graphs: int) -> None:
        self.captured = captured or ProfileMetrics()
        self.total = total or ProfileMetrics()
        self.unique_graphs = unique_graphs

    def __iadd__(self, other: ProfileResult) -> ProfileResult:
        self.captured += other.captured
        self.total += other.total
        self.unique_graphs += other.unique_graphs
        return self

    def percent(self) -> ProfileMetrics:
        return self.captured / self.total

    def __str__(self) -> str:
        graphs, calls, inside, total = self.tocsv()[:4]
        return f"{graphs:2} graphs {calls:2} graph calls {inside:4}/{total:4} = {self.percent()}"

    def tocsv(self) -> list[float]:
        counts = [self.unique_graphs, self.captured.graphs, self.captured.operators, self.total.operators]
        return counts + self.percent().tocsv()


def should_print_missing() -> bool:
    return bool(_C._getenv("TORCHDYNAMO_PRINT_MISSING") == "1")


def print_missing(stack: list[str]) -> None:
    print("MISSING", " >> ".join(stack[-3:]))


def outermost(events: Iterable[FunctionEvent]) -> Iterator[FunctionEvent]:
    """The runs of graphs and the operators outside them, leaving out what ran while compiling."""
    for event in events:
        if event.kind in ("graph", "operator") or event.name == _REGION:
            yield event
        elif event.kind == "range":
            yield from outermost(event.cpu_children)


def measure(events: list[FunctionEvent], unique_graphs: int) -> ProfileResult:
    captured, total = ProfileMetrics(), ProfileMetrics()
    for event in outermost(event for event in events if event.cpu_parent is None):
        operators = event.operators if event.kind != "range" else len(event.cpu_children)
        total += ProfileMetrics(event.cpu_time_total, operators)
        if event.kind != "operator":
            captured += ProfileMetrics(event.cpu_time_total, operators, max(operators - 1, 0))
            captured.graphs += 1
    total.fusions = max(total.operators - 1, 0)
    return ProfileResult(captured, total, unique_graphs)


class Profiler:
    """Profile with `with profiler.prof:`, and then ask for `results()`."""

    unique_graphs = 0

    def __init__(self) -> None:
        self.prof = profile(with_stack=should_print_missing())

    def results(self) -> ProfileResult:
        events = self.prof.events()
        if should_print_missing():
            outside = outermost(event for event in events if event.cpu_parent is None)
            for place in dict.fromkeys((*e.stack, e.name) for e in outside if e.kind == "operator"):
                print_missing(list(place))
        made, Profiler.unique_graphs = Profiler.unique_graphs, 0
        return measure(events, made or len({event.name for event in events if event.kind == "graph"}))


def fx_insert_profiling(gm: Any, example_inputs: list[Any]) -> Any:
    """A back end that runs a graph an operator at a time, in a range of its own."""
    Profiler.unique_graphs += 1

    def in_range(*args: Any) -> Any:
        with record_function(_REGION):
            return gm.forward(*args)

    return in_range
