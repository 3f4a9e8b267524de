"""Graphs of Python calls, as `torch.compile` gives them to a back end: to read, print, edit and run."""

from __future__ import annotations

from typing import Any, NoReturn

from torch.fx import proxy as proxy
from torch.fx._symbolic_trace import Proxy as Proxy
from torch.fx._symbolic_trace import Tracer as Tracer
from torch.fx._symbolic_trace import wrap as wrap
from torch.fx.graph import Graph as Graph
from torch.fx.graph_module import GraphModule as GraphModule
from torch.fx.interpreter import Interpreter as Interpreter
from torch.fx.node import Node as Node
from torch.fx.node import map_arg as map_arg


def symbolic_trace(root: Any, concrete_args: Any = None) -> NoReturn:
    Tracer().trace(root, concrete_args)
