"""A list of nodes that can be edited while it is walked."""

from __future__ import annotations

import builtins
import keyword
import re
from collections.abc import Callable, Iterator
from typing import Any

from torch.fx.node import Node, Target, base_name, map_arg

_OPS = ("placeholder", "get_attr", "call_function", "call_method", "call_module", "output")
_RESERVED = {*keyword.kwlist, *dir(builtins), "self", "torch", "operator", "math"}


class _Nodes:
    def __init__(self, root: Node) -> None:
        self._root = root

    def _walk(self, direction: str) -> Iterator[Node]:
        node = self._root
        while (node := getattr(node, direction)) is not self._root:
            if not node._erased:
                yield node

    def __iter__(self) -> Iterator[Node]:
        return self._walk("next")

    def __reversed__(self) -> Iterator[Node]:
        return self._walk("prev")

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _Insertion:
    """Moves the place of new nodes at once, and back at the end of a `with` block."""

    def __init__(self, graph: Graph, insert: Callable[[Node], None]) -> None:
        self._graph, self._previous, graph._insert = graph, graph._insert, insert

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        self._graph._insert = self._previous


class Graph:
    def __init__(self) -> None:
        self._root = Node(self, "", "root", "", (), {})
        self._insert: Callable[[Node], None] = self._root.prepend
        self._names: dict[str, int] = {}
        self.nodes = _Nodes(self._root)

    def _unique(self, wanted: str) -> str:
        name = stem = re.sub(r"\W|^(?=\d)", "_", wanted)
        while name in self._names or name in _RESERVED:
            self._names[stem] = self._names.get(stem, 0) + 1
            name = f"{stem}_{self._names[stem]}"
        self._names[name] = 0
        return name

    def create_node(
        self, op: str, target: Target, args: Any = None, kwargs: Any = None, name: str | None = None
    ) -> Node:
        if op not in _OPS:
            raise ValueError(f"a node's op must be one of {_OPS}, not {op!r}")
        node = Node(self, self._unique(name or base_name(target)), op, target, args or (), kwargs or {})
        self._insert(node)
        return node

    def placeholder(self, name: str) -> Node:
        return self.create_node("placeholder", name)

    def get_attr(self, qualified_name: str) -> Node:
        return self.create_node("get_attr", qualified_name)

    def call_function(self, the_function: Callable[..., Any], args: Any = None, kwargs: Any = None) -> Node:
        return self.create_node("call_function", the_function, args, kwargs)

    def call_method(self, method_name: str, args: Any = None, kwargs: Any = None) -> Node:
        return self.create_node("call_method", method_name, args, kwargs)

    def call_module(self, module_name: str, args: Any = None, kwargs: Any = None) -> Node:
        return self.create_node("call_module", module_name, args, kwargs)

    def output(self, result: Any) -> Node:
        return self.create_node("output", "output", (result,))

    def output_node(self) -> Node:
        return self.find_nodes(op="output")[-1]

    def find_nodes(self, *, op: str, target: Target | None = None) -> list[Node]:
        return [node for node in self.nodes if node.op == op and (target is None or node.target == target)]

    def inserting_before(self, n: Node | None = None) -> _Insertion:
        return _Insertion(self, self._root.append if n is None else n.prepend)

    def inserting_after(self, n: Node | None = None) -> _Insertion:
        return _Insertion(self, self._root.prepend if n is None else n.append)

    def erase_node(self, to_erase: Node) -> None:
        if to_erase.users:
            count = len(to_erase.users)
            raise RuntimeError(f"Tried to erase Node {to_erase} but it still had {count} users in the graph!")
        if not to_erase._erased:
            to_erase._unlink()
            to_erase._set_arguments((), {})
            to_erase._erased = True

    def node_copy(self, node: Node, arg_transform: Callable[[Node], Any] = lambda node: node) -> Node:
        args, kwargs = map_arg((node.args, node.kwargs), arg_transform)
        copy = self.create_node(node.op, node.target, args, kwargs, node.name)
        copy.meta = dict(node.meta)
        return copy

    def graph_copy(self, g: Graph, val_map: dict[Node, Node]) -> Any:
        """Adds another graph's nodes, but for those in val_map, and gives what that graph returns."""
        for node in g.nodes:
            if node.op == "output":
                return map_arg(node.args[0], val_map.__getitem__)
            if node not in val_map:
                val_map[node] = self.node_copy(node, val_map.__getitem__)
        return None

    def __deepcopy__(self, memo: dict[int, Any]) -> Graph:
        copy = Graph()
        copy.output(copy.graph_copy(self, {}))
        return copy

    def eliminate_dead_code(self) -> bool:
        """Erases the nodes that nothing uses and that have no effect, and tells whether there were any."""
        before = len(self.nodes)
        for node in reversed(self.nodes):
            if not node.users and not node.is_impure():
                self.erase_node(node)
        return len(self.nodes) < before

    def lint(self) -> None:
        defined: set[Node] = set()
        for node in self.nodes:
            for used in node.all_input_nodes:
                if used not in defined:
                    raise RuntimeError(f"Argument '{used}' of Node '{node}' was used before it has been defined!")
            if callable(node.target) != (node.op == "call_function"):
                raise ValueError(f"Node {node} is a {node.op}, so its target cannot be {node.target!r}")
            defined.add(node)

    def print_tabular(self) -> None:
        rows = [["opcode", "name", "target", "args", "kwargs"]]
        rows += [[n.op, n.name, str(n.target), str(n.args), str(n.kwargs)] for n in self.nodes]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in [rows[0], ["-" * width for width in widths], *rows[1:]]:
            print("  ".join(map(str.ljust, row, widths)).rstrip())

    def __str__(self) -> str:
        return "\n    ".join(["graph():", *(node.format_node() for node in self.nodes)])
