"""Back ends that keep what they are given, for tests of what is captured."""

from __future__ import annotations

from typing import Any

from torch import fx
from torch._dynamo.backends import lookup_backend
from torch._dynamo.utils import same as same


class CompileCounterWithBackend:
    """Counts the graphs and their operator calls, and hands each on to another back end."""

    def __init__(self, backend: Any) -> None:
        self.backend = backend
        self.clear()

    def clear(self) -> None:
        self.frame_count = self.op_count = 0
        self.graphs: list[fx.GraphModule] = []

    def __call__(self, gm: fx.GraphModule, example_inputs: list[Any]) -> Any:
        self.frame_count += 1
        self.op_count += sum(node.op.startswith("call") for node in gm.graph.nodes)
        self.graphs.append(gm)
        return lookup_backend(self.backend)(gm, example_inputs)


class CompileCounter(CompileCounterWithBackend):
    def __init__(self) -> None:
        super().__init__("eager")


EagerAndRecordGraphs = CompileCounter
