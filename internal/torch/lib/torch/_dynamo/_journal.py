"""A record of what the compiler does for a while, and `torch._dynamo.explain`, which keeps one for a call."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from traceback import StackSummary
from typing import Any

import torch
from torch import _C
from torch._dynamo import _host
from torch._dynamo._messages import readable, user_stack
from torch._dynamo.utils import compile_times


@dataclass
class Graph:
    name: str
    user_stack: StackSummary
    operators: int
    stages: dict[str, Any]


@dataclass
class Break:
    reason: str
    user_stack: StackSummary
    number: int
    name: str
    explanation: str
    hints: tuple[str, ...]

    def identity(self) -> object:
        return self.reason, [(frame.filename, frame.lineno) for frame in self.user_stack[-1:]]


@dataclass(eq=False)
class Journal:
    graphs: list[Graph] = field(default_factory=list)
    breaks: list[Break] = field(default_factory=list)

    def __enter__(self) -> Journal:
        _host.journals.append(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _host.journals.remove(self)

    def add_graph(self, name: str, stack: _host.Stack, operators: int, stages: dict[str, Any]) -> None:
        self.graphs.append(Graph(name, user_stack(stack), operators, stages))

    def add_break(self, reason: str, stack: _host.Stack, number: int) -> None:
        name, _, explanation, hints = _C._break_reasons()[number]
        found = Break(reason, user_stack(stack), number, name, explanation, hints)
        if not any(other.identity() == found.identity() for other in self.breaks):
            self.breaks.append(found)


class ExplainOutput:
    """The graphs of one call, and the breaks between them."""

    def __init__(self, journal: Journal, text: str) -> None:
        self._text = text
        self.graphs = [graph.stages["module"] for graph in journal.graphs if "module" in graph.stages]
        self.graph_count = len(journal.graphs)
        self.break_reasons = journal.breaks
        self.graph_break_count = len(journal.breaks)
        self.ops_per_graph = [
            [node.target for node in module.graph.nodes if node.op == "call_function"] for module in self.graphs
        ]
        self.op_count = sum(graph.operators for graph in journal.graphs)
        self.compile_times = compile_times()
        self.out_guards = [readable(guard) for graph in journal.graphs for guard in graph.stages["guards"]]

    def __str__(self) -> str:
        counts = f"Graph Count: {self.graph_count}\nGraph Break Count: {self.graph_break_count}"
        return f"{counts}\nOp Count: {self.op_count}\n\n{self._text.rstrip()}"


def explain(function: Callable[..., Any]) -> Callable[..., ExplainOutput]:
    """Gives a function that calls `function` compiled, and tells what became of it. It resets the compiler."""

    def explained(*args: Any, **kwargs: Any) -> ExplainOutput:
        _host.reset()
        end_report = _C._begin_journal()
        try:
            with Journal() as journal:
                torch.compile(function, backend="eager")(*args, **kwargs)
        finally:
            text = end_report()
            _host.reset()
        return ExplainOutput(journal, text)

    return explained
