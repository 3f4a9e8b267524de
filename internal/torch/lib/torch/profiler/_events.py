"""The entries of a profile, their totals, and the table and the trace that show them. Times are in microseconds."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any, NamedTuple


class Interval(NamedTuple):
    start: float
    end: float

    def elapsed_us(self) -> float:
        return self.end - self.start


class FunctionEvent:
    """An operator, a graph, a kernel, a compilation or a range; or, from `key_averages`, `count` of them together."""

    device_time_total = self_device_time_total = cuda_time_total = self_cuda_time_total = 0.0

    def __init__(self, kind: str, name: str, input_shapes: list[list[int]], stack: list[str]) -> None:
        self.kind, self.name, self.key, self.input_shapes, self.stack = kind, name, name, input_shapes, stack
        self.count = self.operators = self.flops = self.bytes = 0
        self.cpu_time_total = self.self_cpu_time_total = 0.0
        self.time_range = Interval(0.0, 0.0)
        self.cpu_parent: FunctionEvent | None = None
        self.cpu_children: list[FunctionEvent] = []

    @property
    def cpu_time(self) -> float:
        return self.cpu_time_total / self.count

    def add(self, other: FunctionEvent) -> None:
        for amount in ("count", "operators", "flops", "bytes", "cpu_time_total", "self_cpu_time_total"):
            setattr(self, amount, getattr(self, amount) + getattr(other, amount))

    def __repr__(self) -> str:
        return f"<FunctionEvent name={self.name} count={self.count} cpu_time={_duration(self.cpu_time)}>"


def _duration(microseconds: float) -> str:
    for unit, size in ("s", 1e6), ("ms", 1e3):
        if microseconds >= size:
            return f"{microseconds / size:.3f}{unit}"
    return f"{microseconds:.3f}us"


class EventList(list[FunctionEvent]):
    @classmethod
    def from_spans(cls, spans: Iterable[Any], with_shapes: bool) -> EventList:
        events = cls()
        enclosing: list[FunctionEvent] = []
        for kind, name, start, end, depth, operators, shapes, places, flops, traffic in spans:
            stack = [f"{file}({line}): {function}" for file, line, function in sorted(set(places)) if file]
            event = FunctionEvent(kind, f"aten::{name}" if kind == "operator" else name, shapes * with_shapes, stack)
            event.count, event.operators, event.flops, event.bytes = 1, operators, flops, traffic
            event.time_range = Interval(start, end)
            event.cpu_time_total = event.self_cpu_time_total = end - start
            if kind == "collective":  # it ran beside the thread, whose time it is not
                event.self_cpu_time_total = 0
                events.append(event)
                continue
            enclosing[depth:] = [event]
            if len(enclosing) > 1:
                parent = event.cpu_parent = enclosing[-2]
                parent.cpu_children.append(event)
                parent.self_cpu_time_total -= event.cpu_time_total
            events.append(event)
        return events

    @property
    def self_cpu_time_total(self) -> float:
        return sum(event.self_cpu_time_total for event in self)

    def key_averages(self, group_by_input_shapes: bool = False, group_by_stack_n: int = 0) -> EventList:
        totals: dict[str, FunctionEvent] = {}
        for event in self:
            shapes, stack = event.input_shapes * group_by_input_shapes, event.stack[:group_by_stack_n]
            key = repr((event.name, shapes, stack))
            if key not in totals:
                totals[key] = FunctionEvent(event.kind, event.name, shapes, stack)
            totals[key].add(event)
        return EventList(totals.values())

    def total_average(self) -> FunctionEvent:
        total = FunctionEvent("range", "Total", [], [])
        for event in self:
            total.add(event)
        return total

    def table(
        self,
        sort_by: str | None = None,
        row_limit: int = 100,
        *,
        max_name_column_width: int = 55,
        header: str | None = None,
        top_level_events_only: bool = False,
        **layout: object,
    ) -> str:
        events = [event for event in self if event.cpu_parent is None or not top_level_events_only]
        if sort_by is not None:
            events.sort(key=lambda event: -getattr(event, sort_by))
        whole = self.self_cpu_time_total or 1.0
        columns: dict[str, Any] = {
            "Name": lambda e: e.name[:max_name_column_width],
            "Self CPU %": lambda e: f"{e.self_cpu_time_total / whole:.2%}",
            "Self CPU": lambda e: _duration(e.self_cpu_time_total),
            "CPU total %": lambda e: f"{e.cpu_time_total / whole:.2%}",
            "CPU total": lambda e: _duration(e.cpu_time_total),
            "CPU time avg": lambda e: _duration(e.cpu_time),
            "# of Calls": lambda e: str(e.count),
        }
        for title, field in ("Input Shapes", "input_shapes"), ("Source Location", "stack"), ("Total FLOPs", "flops"):
            if any(getattr(event, field) for event in events):
                columns[title] = lambda e, field=field: str(getattr(e, field))

        shown = events if row_limit < 0 else events[:row_limit]
        rows = [list(columns), *([cell(event) for cell in columns.values()] for event in shown)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rule = ["-" * width for width in widths]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in [rule, rows[0], rule, *rows[1:], rule]]
        heading = ["=" * len(lines[0]), header] if header else []
        return "\n".join([*heading, *lines, f"Self CPU time total: {_duration(self.self_cpu_time_total)}\n"])

    def export_chrome_trace(self, path: str | os.PathLike[str]) -> None:
        trace = [
            {
                "ph": "X",
                "cat": event.kind,
                "name": event.name,
                "pid": os.getpid(),
                "tid": int(event.kind == "collective"),
                "ts": event.time_range.start,
                "dur": event.cpu_time_total,
                "args": {"Input Dims": event.input_shapes, "Source": event.stack},
            }
            for event in self
        ]
        contents = json.dumps({"displayTimeUnit": "ms", "traceEvents": trace}).encode()
        if os.fspath(path).endswith(".gz"):
            import gzip

            contents = gzip.compress(contents)
        with open(path, "wb") as file:
            file.write(contents)
