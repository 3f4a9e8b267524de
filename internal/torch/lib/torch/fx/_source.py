"""Writes a graph as a Python function."""

from __future__ import annotations

import builtins
import math
import operator
import re
from typing import Any

import torch
from torch._ops import OpOverload, OpOverloadPacket
from torch.fx.graph import Graph
from torch.fx.node import Node, base_name

_HOMES = {"": builtins, "operator.": operator, "math.": math, "torch.": torch, "torch._C.": torch._C}


def _known_name(value: Any) -> str | None:
    """Gives an expression for a value in terms of the modules that all graphs see, if there is one."""
    if isinstance(value, (OpOverload, OpOverloadPacket)):
        return f"torch.ops.{value}"
    if isinstance(value, (torch.dtype, torch.memory_format, torch.layout)):
        return str(value)
    name = base_name(value)
    return next((prefix + name for prefix, home in _HOMES.items() if vars(home).get(name) is value), None)


def qualified_name(target: Any) -> str:
    return _known_name(target) or base_name(target)


class Source:
    """The text of a `forward` function, and the globals that it needs. A readable one has layouts and source lines."""

    def __init__(self, graph: Graph, readable: bool = False) -> None:
        self.globals: dict[str, Any] = {"torch": torch, "operator": operator, "math": math}
        self._readable = readable
        self._names = {node.name for node in graph.nodes}
        last_users = {used: node for node in graph.nodes for used in node.all_input_nodes}
        inputs = ["self", *(self._declare(node) for node in graph.find_nodes(op="placeholder"))]
        lines, place = [f"def forward({', '.join(inputs)}):"], None

        for node in graph.nodes:
            if readable and node.stack_trace not in (None, place):
                lines.append(f"# {(place := node.stack_trace)}")
            # A tensor's memory can be reused once no variable holds it.
            spent = "".join(f"{used} = " for used in node.all_input_nodes if last_users[used] is node and not readable)
            if node.op == "output":
                lines.append(f"return {self._spell(node.args[0])}")
            elif node.op != "placeholder":
                lines.append(f"{self._declare(node)} = {self._expression(node)}" + (spent and f";  {spent}None"))
        self.src = "\n    ".join(lines if len(lines) > 1 else [*lines, "pass"]) + "\n"

    def _declare(self, node: Node) -> str:
        return f'{node}: "{node.meta["layout"]}"' if self._readable and "layout" in node.meta else node.name

    def _expression(self, node: Node) -> str:
        target, args = node.target, [self._spell(arg) for arg in node.args]
        args += [f"{name} = {self._spell(value)}" for name, value in node.kwargs.items()]
        if not isinstance(target, str):
            return f"{self._spell(target)}({', '.join(args)})"
        if node.op == "call_method":
            return f"{args[0]}.{target}({', '.join(args[1:])})"
        member = "self"
        for part in target.split("."):
            member = f"{member}.{part}" if part.isidentifier() else f"getattr({member}, {part!r})"
        return member if node.op == "get_attr" else f"{member}({', '.join(args)})"

    def _spell(self, value: Any) -> str:
        kind = type(value)
        if kind in (Node, bool, int, str) or value is None or value is ... or (kind is float and math.isfinite(value)):
            return repr(value)
        if kind is list:
            return f"[{', '.join(map(self._spell, value))}]"
        if kind is tuple:
            return f"({', '.join(map(self._spell, value))}{',' * (len(value) == 1)})"
        if kind is dict:
            return "{" + ", ".join(f"{self._spell(key)}: {self._spell(item)}" for key, item in value.items()) + "}"
        if kind is slice:
            return "slice" + self._spell((value.start, value.stop, value.step))
        return f"float('{value}')" if kind is float else _known_name(value) or self._add_global(value)

    def _add_global(self, value: Any) -> str:
        name = "_" + re.sub(r"\W", "", base_name(value))
        while self.globals.get(name, value) is not value or name in self._names:
            name += "_"
        self.globals[name] = value
        return name
