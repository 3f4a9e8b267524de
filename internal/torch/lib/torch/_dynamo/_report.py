"""The report of `magneto explain` and `magneto profile`: one summary, printed as text or as JSON."""

from __future__ import annotations

import atexit
import json
import sys
from collections.abc import Iterator
from linecache import getline
from traceback import StackSummary
from typing import Any

from torch._dynamo._journal import Journal
from torch._dynamo.profiler import measure, outermost
from torch.profiler import profile
from torch.profiler._events import FunctionEvent

Record = dict[str, Any]

_SHOWN_ROWS = 20
_COUNTED_EVENTS = 200_000
_RECOMPILE_HINT = (
    "Keep that value the same between calls, pass it as a tensor, or read it outside the compiled function. "
    "One recompile for a size or a number is normal: it is symbolic from then on."
)


def begin(timed: bool, as_json: bool) -> None:
    """Watches the rest of the program, and reports when it exits. With JSON, its own output goes to standard error."""
    journal, timer, out = Journal().__enter__(), profile(with_stack=True, with_flops=timed), sys.stdout
    timer._limit = _COUNTED_EVENTS
    timer.start()
    if as_json:
        sys.stdout = sys.stderr

    def finish() -> None:
        timer.stop()
        summary = summarize(journal) | _summarize_times(timer.events(), journal, timed)
        print(json.dumps(summary, indent=2) if as_json else "\n" + as_text(summary), file=out)

    atexit.register(finish)


def _frames(stack: StackSummary) -> list[Record]:
    return [
        {"file": f.filename, "line": f.lineno, "function": f.name, "source": getline(f.filename, f.lineno or 0).strip()}
        for f in stack
    ]


def summarize(journal: Journal) -> Record:
    return {
        "graphs": [{"name": g.name, "operators": g.operators, "stack": _frames(g.user_stack)} for g in journal.graphs],
        "breaks": [_with_frames(vars(found)) for found in journal.breaks],
        "recompiles": [_with_frames(vars(recompile)) for recompile in journal.recompiles],
    }


def _with_frames(fields: Record) -> Record:
    record = dict(fields)
    record["stack"] = _frames(record.pop("user_stack"))
    return record


def _summarize_times(events: list[FunctionEvent], journal: Journal, timed: bool) -> Record:
    result = measure(events, len(journal.graphs))
    summary: Record = {
        "captured": {"operators": result.captured.operators, "microseconds": result.captured.microseconds},
        "total": {"operators": result.total.operators, "microseconds": result.total.microseconds},
        "whole_run": len(events) < _COUNTED_EVENTS,
        "compile_microseconds": sum(event.cpu_time_total for event in events if event.kind == "compile"),
    }
    if timed:
        summary["kernels"] = _kernels(events)
    return summary


def _kernels(events: list[FunctionEvent]) -> list[Record]:
    """Adds up the time of each kernel of each graph, and of the operators on each line outside graphs."""
    rows: dict[tuple[str, ...], Record] = {}
    for top in outermost(event for event in events if event.cpu_parent is None):
        graph = top.name.rpartition(" ")[2] if top.kind == "graph" else ""
        for event in (top.cpu_children or [top]) if top.kind != "operator" else [top]:
            fresh = {"graph": graph, "name": event.name, "lines": event.stack}
            row = rows.setdefault((graph, event.name, *event.stack), fresh)
            amounts = {"calls": 1, "microseconds": event.cpu_time_total, "flops": event.flops, "bytes": event.bytes}
            row.update({key: row.get(key, 0) + amount for key, amount in amounts.items()})
    for row in rows.values():
        nanoseconds = max(row["microseconds"] * 1000, 1)
        row.update(gflops=row.pop("flops") / nanoseconds, gbytes_per_second=row.pop("bytes") / nanoseconds)
    return sorted(rows.values(), key=lambda row: -row["microseconds"])


def as_text(summary: Record) -> str:
    sections = [_graph_lines, _break_lines, _recompile_lines, _share_lines, _kernel_lines]
    return "\n\n".join(filter(None, ("\n".join(section(summary)) for section in sections)))


def _place(stack: list[Record]) -> str:
    return "{file}:{line} in {function}".format(**stack[-1]) if stack else "a callable"


def _graph_lines(summary: Record) -> Iterator[str]:
    yield f"Graphs: {len(summary['graphs'])}"
    for graph in summary["graphs"][:_SHOWN_ROWS]:
        yield f"  {graph['name']:>3}  {graph['operators']:4} operators  from {_place(graph['stack'])}"
    if len(summary["graphs"]) > _SHOWN_ROWS:
        yield f"  and {len(summary['graphs']) - _SHOWN_ROWS} more"
    if not summary["graphs"]:
        yield "  Nothing was compiled. Call torch.compile, or pass --compile to compile each call of a module."


def _break_lines(summary: Record) -> Iterator[str]:
    yield f"Graph breaks: {len(summary['breaks'])}"
    for found in summary["breaks"]:
        yield f"  {_place(found['stack'])}"
        yield from (f"      {frame['source']}" for frame in found["stack"][-1:])
        yield "    Break {number} ({name}): {reason}".format(**found)
        yield f"    {found['explanation']}"
        yield from (f"    Hint: {hint}" for hint in found["hints"])


def _recompile_lines(summary: Record) -> Iterator[str]:
    yield f"Recompiles: {len(summary['recompiles'])}"
    places: dict[str, list[Record]] = {}
    for recompile in summary["recompiles"]:
        places.setdefault(_place(recompile["stack"]), []).append(recompile)
    for place, recompiles in places.items():
        yield f"  {place}"
        yield from (f"    {recompile['guard']}" for recompile in recompiles[:3])
        if len(recompiles) > 3:
            yield f"    and {len(recompiles) - 3} more"
        if recompiles[-1]["hit_limit"]:
            yield "    That hit the recompile limit, so later calls ran eagerly here."
    if places:
        yield f"  Hint: {_RECOMPILE_HINT}"


def _share_lines(summary: Record) -> Iterator[str]:
    if "total" in summary:
        inside, total = summary["captured"], summary["total"]
        yield (
            f"Captured: {inside['operators']} of {total['operators']} operator calls, and "
            f"{inside['microseconds'] / 1000:.2f} of their {total['microseconds'] / 1000:.2f} ms. "
            f"Compiling took {summary['compile_microseconds'] / 1000:.2f} ms."
        )
        if not summary["whole_run"]:
            yield f"Counts and times are those of the first {_COUNTED_EVENTS:,} operators, graphs and kernels."


def _kernel_lines(summary: Record) -> Iterator[str]:
    if summary.get("kernels"):
        yield f"{'ms':>10} {'calls':>6} {'GFLOP/s':>8} {'GB/s':>6}  {'graph':5}  kernel, and its source lines"
    for row in summary.get("kernels", [])[:_SHOWN_ROWS]:
        rates = [f"{row[key]:.1f}" if row[key] else "" for key in ("gflops", "gbytes_per_second")]
        yield (
            f"{row['microseconds'] / 1000:10.3f} {row['calls']:6} {rates[0]:>8} {rates[1]:>6}  "
            f"{row['graph'] or 'eager':5}  {row['name']}  {', '.join(row['lines'])}"
        ).rstrip()
