"""Cuts a graph down to few nodes that still fail, by delta debugging."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, fx
from torch._dynamo._verify import leaf_copy

Case = tuple[fx.GraphModule, list[Any]]


def _snapshot(value: Any) -> Any:
    if not isinstance(value, Tensor):
        return value
    with torch.enable_grad():
        return leaf_copy(value) if value.is_leaf else leaf_copy(value).clone()


class _Values(fx.Interpreter):
    """Keeps each node's value as it was before any later node wrote to it."""

    def __init__(self, module: fx.GraphModule) -> None:
        super().__init__(module)
        self.values: dict[fx.Node, Any] = {}

    def run_node(self, n: fx.Node) -> Any:
        value = super().run_node(n)
        self.values[n] = _snapshot(value)
        return value


def _is_item(node: fx.Node) -> bool:
    return node.target is operator.getitem


def _part(module: fx.GraphModule, values: dict[fx.Node, Any], chosen: list[fx.Node]) -> Case:
    """Gives the graph of some nodes. What they took from the others becomes its inputs."""
    kept = dict.fromkeys(chosen)
    for node in module.graph.nodes:
        if _is_item(node) and node.args[0] in kept:
            kept[node] = None
    body = [node for node in module.graph.nodes if node in kept]
    sources = dict.fromkeys(used for node in body for used in node.all_input_nodes if used not in kept)

    graph = fx.Graph()
    copies = {node: graph.placeholder(node.name) for node in sources}
    for node, placeholder in copies.items():
        placeholder.meta = dict(node.meta)
    for node in body:
        copies[node] = graph.node_copy(node, copies.__getitem__)
    results = [node for node in body if not node.users or any(user not in kept for user in node.users)]
    graph.output(tuple(copies[node] for node in results if isinstance(values[node], Tensor)))
    return fx.GraphModule({}, graph), [_snapshot(values[node]) for node in sources]


def shrink(module: fx.GraphModule, inputs: list[Any], fails: Callable[[fx.GraphModule, list[Any]], bool]) -> Case:
    """Gives a failing part from which no one node can be taken. It is the whole graph if eager mode cannot run that."""
    runner, grad_enabled = _Values(module), torch.is_grad_enabled()
    try:
        runner.run(*map(_snapshot, inputs))
    except Exception:
        return module, inputs

    def part_fails(nodes: list[fx.Node]) -> bool:
        with torch.set_grad_enabled(grad_enabled):  # a part may set the mode and lack the node that restores it
            return bool(nodes) and fails(*_part(module, runner.values, nodes))

    nodes = [node for node in module.graph.nodes if node.op.startswith("call") and not _is_item(node)]
    whole, step = len(nodes), len(nodes)
    while step > 1:
        step = (step + 1) // 2
        start = 0
        while start < len(nodes):
            rest = nodes[:start] + nodes[start + step :]
            if part_fails(rest):
                nodes = rest
            else:
                start += step
    return _part(module, runner.values, nodes) if len(nodes) < whole else (module, inputs)
