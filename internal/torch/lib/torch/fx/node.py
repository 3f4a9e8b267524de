"""One line of a graph."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from torch.fx.graph import Graph

Target = Callable[..., Any] | str
Argument = Any

# Beside writes in place, these change a mode, check something or advance a random stream.
_IMPURE_PREFIXES = ("_set_", "_assert", "rand", "bernoulli", "normal", "multinomial", "poisson", "cond", "while_loop")


def map_aggregate(value: Any, function: Callable[[Any], Any]) -> Any:
    """Copies nested tuples, lists, dicts and slices, with the function applied to what is in them."""
    if type(value) in (tuple, list):
        return type(value)(map_aggregate(item, function) for item in value)
    if isinstance(value, dict):
        return {key: map_aggregate(item, function) for key, item in value.items()}
    if isinstance(value, slice):
        return slice(*map_aggregate((value.start, value.stop, value.step), function))
    return function(value)


def map_arg(value: Any, function: Callable[[Node], Any]) -> Any:
    return map_aggregate(value, lambda item: function(item) if isinstance(item, Node) else item)


def base_name(target: Target) -> str:
    """The name of a function or an operator, without its overload."""
    return target if isinstance(target, str) else getattr(target, "__name__", type(target).__name__).partition(".")[0]


class Node:
    """An input, a call, a read of an attribute, or the output. `op` says which, and `target` of what."""

    def __init__(self, graph: Graph, name: str, op: str, target: Target, args: Any, kwargs: Any) -> None:
        self.graph, self.name, self.op, self.target = graph, name, op, target
        self.users: dict[Node, None] = {}
        self.meta: dict[str, Any] = {}
        self.type: Any = None
        self.prev = self.next = self
        self._erased = False
        self._inputs: dict[Node, None] = {}
        self._set_arguments(args, kwargs)

    def _set_arguments(self, args: Any, kwargs: Any) -> None:
        for node in self._inputs:
            del node.users[self]
        self._args, self._kwargs, self._inputs = tuple(args), dict(kwargs), {}
        map_arg((self._args, self._kwargs), self._inputs.setdefault)
        for node in self._inputs:
            node.users[self] = None

    @property
    def args(self) -> tuple[Any, ...]:
        return self._args

    @args.setter
    def args(self, args: tuple[Any, ...]) -> None:
        self._set_arguments(args, self._kwargs)

    @property
    def kwargs(self) -> dict[str, Any]:
        return self._kwargs

    @kwargs.setter
    def kwargs(self, kwargs: dict[str, Any]) -> None:
        self._set_arguments(self._args, kwargs)

    @property
    def all_input_nodes(self) -> list[Node]:
        return list(self._inputs)

    @property
    def stack_trace(self) -> str | None:
        return self.meta.get("stack_trace") or None

    def update_arg(self, idx: int, arg: Any) -> None:
        args = list(self._args)
        args[idx] = arg
        self.args = tuple(args)

    def update_kwarg(self, key: str, arg: Any) -> None:
        self.kwargs = {**self._kwargs, key: arg}

    def replace_input_with(self, old_input: Node, new_input: Any) -> None:
        self._set_arguments(*map_arg((self._args, self._kwargs), lambda n: new_input if n is old_input else n))

    def replace_all_uses_with(
        self, replace_with: Any, delete_user_cb: Callable[[Node], bool] | None = None
    ) -> list[Node]:
        changed = list(filter(delete_user_cb, self.users))
        for user in changed:
            user.replace_input_with(self, replace_with)
        return changed

    def prepend(self, x: Node) -> None:
        """Moves x to just before this node."""
        if x is not self:
            x._unlink()
            x.prev, x.next = self.prev, self
            x.prev.next = self.prev = x

    def append(self, x: Node) -> None:
        self.next.prepend(x)

    def _unlink(self) -> None:
        # Its own links stay, so that a loop which is at this node can go on.
        self.prev.next, self.next.prev = self.next, self.prev

    def is_impure(self) -> bool:
        name = base_name(self.target)
        writes = name.endswith("_") or "out" in self._kwargs or "dropout" in name or "batch_norm" in name
        return self.op in ("placeholder", "output") or writes or name.startswith(_IMPURE_PREFIXES)

    def format_node(self) -> str:
        from torch.fx._source import qualified_name

        def spell(value: Any) -> str:
            return repr(map_arg(value, lambda node: _Reference(node.name)))

        if self.op == "output":
            return f"return {self._args[0]!r}"
        target = self.target if isinstance(self.target, str) else qualified_name(self.target)
        line = f"%{self.name} : [num_users={len(self.users)}] = {self.op}[target={target}]"
        return f"{line}(args = {spell(self._args)}, kwargs = {spell(self._kwargs)})" if "call" in self.op else line

    def __repr__(self) -> str:
        return self.name


class _Reference(str):
    def __repr__(self) -> str:
        return f"%{self}"
