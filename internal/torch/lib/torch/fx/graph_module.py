"""A module whose `forward` is written from a graph."""

from __future__ import annotations

import copy
import textwrap
from functools import reduce
from types import MethodType
from typing import Any

from _unavailable import placeholders

from torch import Tensor
from torch.fx._source import Source
from torch.fx.graph import Graph
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter

# torchvision imports private names for its feature extractor.
__getattr__ = placeholders(__name__, "symbolic tracing is not implemented")


class GraphModule(Module):
    """After editing `graph`, call `recompile`. `root` has the attributes and modules that its nodes name."""

    def __init__(self, root: Module | dict[str, Any], graph: Graph, class_name: str = "GraphModule") -> None:
        super().__init__()
        for node in graph.nodes:
            if node.op in ("get_attr", "call_module") and isinstance(path := node.target, str):
                self._place(path, root[path] if isinstance(root, dict) else reduce(getattr, path.split("."), root))
        self.meta: dict[str, Any] = {}
        self._class_name = class_name
        self.graph = graph

    def _place(self, path: str, value: Any) -> None:
        *owners, name = path.split(".")
        owner: Any = self
        for part in owners:
            if not hasattr(owner, part):
                owner.add_module(part, Module())
            owner = getattr(owner, part)
        if isinstance(value, Tensor) and not isinstance(value, Parameter):
            owner.register_buffer(name, value)
        else:
            setattr(owner, name, value)

    def add_submodule(self, target: str, m: Module) -> bool:
        self._place(target, m)
        return True

    @property
    def graph(self) -> Graph:
        return self._graph

    @graph.setter
    def graph(self, graph: Graph) -> None:
        self._graph = graph
        self.recompile()

    def recompile(self) -> Source:
        source = Source(self._graph)
        exec(compile(source.src, "<graph>", "exec"), source.globals)
        vars(self).update(code=source.src, forward=MethodType(source.globals["forward"], self))
        return source

    def print_readable(self, print_output: bool = True, **style: object) -> str:
        body = textwrap.indent(Source(self._graph, readable=True).src, "    ")
        text = f"class {self._class_name}(torch.nn.Module):\n{body}"
        if print_output:
            print(text)
        return text

    def __deepcopy__(self, memo: dict[int, Any]) -> GraphModule:
        root = Module()
        members = ("_modules", "_parameters", "_buffers")
        vars(root).update({name: copy.deepcopy(vars(self)[name], memo) for name in members})
        return GraphModule(root, copy.deepcopy(self._graph, memo), self._class_name)

    def __str__(self) -> str:
        return f"{super().__repr__()}\n\n{self.code}"
