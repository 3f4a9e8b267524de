"""Runs a graph a node at a time. A subclass overrides `run_node`, or the method for one kind of node."""

from __future__ import annotations

from functools import reduce
from typing import Any

from torch.fx.graph_module import GraphModule
from torch.fx.node import Node, map_arg

Args = tuple[Any, ...]
Kwargs = dict[str, Any]


class Interpreter:
    def __init__(self, module: GraphModule) -> None:
        self.module, self.graph = module, module.graph
        self.env: dict[Node, Any] = {}

    def run(self, *args: Any) -> Any:
        self.env, self.args_iter = {}, iter(args)
        for node in self.graph.nodes:
            self.env[node] = self.run_node(node)
            if node.op == "output":
                return self.env[node]
        return None

    def run_node(self, n: Node) -> Any:
        return getattr(self, n.op)(n.target, *self.fetch_args_kwargs_from_env(n))

    def fetch_args_kwargs_from_env(self, n: Node) -> tuple[Args, Kwargs]:
        return map_arg(n.args, self.env.__getitem__), map_arg(n.kwargs, self.env.__getitem__)

    def fetch_attr(self, target: str) -> Any:
        return reduce(getattr, target.split("."), self.module)

    def placeholder(self, target: str, args: Args, kwargs: Kwargs) -> Any:
        for value in self.args_iter:
            return value
        raise RuntimeError(f"Expected positional argument for parameter {target}, but one was not passed in!")

    def get_attr(self, target: str, args: Args, kwargs: Kwargs) -> Any:
        return self.fetch_attr(target)

    def call_function(self, target: Any, args: Args, kwargs: Kwargs) -> Any:
        return target(*args, **kwargs)

    def call_method(self, target: str, args: Args, kwargs: Kwargs) -> Any:
        return getattr(args[0], target)(*args[1:], **kwargs)

    def call_module(self, target: str, args: Args, kwargs: Kwargs) -> Any:
        return self.fetch_attr(target)(*args, **kwargs)

    def output(self, target: str, args: Args, kwargs: Kwargs) -> Any:
        return args[0]
