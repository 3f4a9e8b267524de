"""Nested tuples, lists and dicts, seen as a flat list of leaves and a structure."""

from __future__ import annotations

from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

PyTree = Any
Flatten = Callable[[Any], tuple[list[Any], Any]]
Unflatten = Callable[[list[Any], Any], Any]

_containers: dict[type, tuple[Flatten, Unflatten]] = {
    tuple: (lambda node: (list(node), None), lambda items, _: tuple(items)),
    list: (lambda node: (list(node), None), lambda items, _: items),
    deque: (lambda node: (list(node), node.maxlen), lambda items, limit: deque(items, limit)),
    dict: (lambda node: (list(node.values()), list(node)), lambda items, keys: dict(zip(keys, items))),
    OrderedDict: (lambda node: (list(node.values()), list(node)), lambda items, keys: OrderedDict(zip(keys, items))),
    defaultdict: (
        lambda node: (list(node.values()), (node.default_factory, list(node))),
        lambda items, context: defaultdict(context[0], zip(context[1], items)),
    ),
}
_record: tuple[Flatten, Unflatten] = (
    lambda node: (list(node), type(node)),
    lambda items, kind: kind(*items) if hasattr(kind, "_make") else kind(items),
)


# How to rebuild a container from the name and the context that an exported program has for it.
_stored: dict[str, Unflatten] = {}


def register_pytree_node(
    cls: type,
    flatten_fn: Flatten,
    unflatten_fn: Unflatten,
    *,
    serialized_type_name: str | None = None,
    from_dumpable_context: Callable[[Any], Any] = lambda context: context,
    **unused: object,
) -> None:
    if cls in _containers:
        raise ValueError(f"{cls} is already registered as pytree node.")
    _containers[cls] = flatten_fn, unflatten_fn
    if serialized_type_name:
        _stored[serialized_type_name] = lambda items, context: unflatten_fn(items, from_dumpable_context(context))


_register_pytree_node = register_pytree_node


def _methods(kind: type) -> tuple[Flatten, Unflatten] | None:
    if kind not in _containers and issubclass(kind, tuple) and hasattr(kind, "__match_args__"):
        return _record
    return _containers.get(kind)


class TreeSpec:
    """A tree's structure. That of a leaf has no type."""

    def __init__(self, kind: type | None, context: Any, children: list[TreeSpec]) -> None:
        self.type = kind
        self.context = context
        self.children_specs = children
        self.num_children = len(children)
        self.num_leaves: int = 1 if kind is None else sum(child.num_leaves for child in children)

    def is_leaf(self) -> bool:
        return self.type is None

    def unflatten(self, leaves: Iterable[Any]) -> PyTree:
        leaves = list(leaves)
        if len(leaves) != self.num_leaves:
            raise ValueError(f"there are {len(leaves)} leaves, but the structure holds {self.num_leaves}")
        return self._build(iter(leaves))

    def _build(self, leaves: Iterator[Any]) -> PyTree:
        methods = None if self.type is None else _methods(self.type)
        if methods is None:
            return next(leaves)
        return methods[1]([child._build(leaves) for child in self.children_specs], self.context)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TreeSpec) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return "*" if self.type is None else f"TreeSpec({self.type.__name__}, {self.context}, {self.children_specs})"


def tree_flatten(tree: PyTree, is_leaf: Callable[[Any], bool] | None = None) -> tuple[list[Any], TreeSpec]:
    leaves: list[Any] = []

    def visit(node: PyTree) -> TreeSpec:
        methods = _methods(type(node))
        if methods is None or (is_leaf is not None and is_leaf(node)):
            leaves.append(node)
            return TreeSpec(None, None, [])
        children, context = methods[0](node)
        return TreeSpec(type(node), context, [visit(child) for child in children])

    return leaves, visit(tree)


def tree_unflatten(leaves: Iterable[Any], treespec: TreeSpec) -> PyTree:
    return treespec.unflatten(leaves)


def tree_leaves(tree: PyTree, is_leaf: Callable[[Any], bool] | None = None) -> list[Any]:
    return tree_flatten(tree, is_leaf)[0]


def tree_structure(tree: PyTree, is_leaf: Callable[[Any], bool] | None = None) -> TreeSpec:
    return tree_flatten(tree, is_leaf)[1]


def tree_map(
    func: Callable[..., Any], tree: PyTree, *rests: PyTree, is_leaf: Callable[[Any], bool] | None = None
) -> PyTree:
    leaves, spec = tree_flatten(tree, is_leaf)
    columns = [leaves]
    for rest in rests:
        others, other_spec = tree_flatten(rest, is_leaf)
        if other_spec != spec:
            raise ValueError(f"trees of different structure: {spec} and {other_spec}")
        columns.append(others)
    return spec.unflatten([func(*row) for row in zip(*columns)])


def _selected(kinds: Any, leaf: Any) -> bool:
    """Kinds are what isinstance takes, or a predicate."""
    return bool(kinds(leaf) if callable(kinds) and not isinstance(kinds, type) else isinstance(leaf, kinds))


def tree_map_only(kinds: Any, func: Callable[[Any], Any], tree: PyTree, is_leaf: Any = None) -> PyTree:
    return tree_map(lambda leaf: func(leaf) if _selected(kinds, leaf) else leaf, tree, is_leaf=is_leaf)


def _broadcast_to_and_flatten(prefix: PyTree, spec: TreeSpec) -> list[Any] | None:
    """Give each leaf of a structure the value that a shallower tree has above it, or None if they do not match."""
    methods = _methods(type(prefix))
    if methods is None:
        return [prefix] * spec.num_leaves
    children, context = methods[0](prefix)
    if (type(prefix), context, len(children)) != (spec.type, spec.context, len(spec.children_specs)):
        return None

    values: list[Any] = []
    for child, child_spec in zip(children, spec.children_specs):
        part = _broadcast_to_and_flatten(child, child_spec)
        if part is None:
            return None
        values += part
    return values


def tree_iter(tree: PyTree, is_leaf: Callable[[Any], bool] | None = None) -> Iterator[Any]:
    return iter(tree_leaves(tree, is_leaf))


def tree_is_leaf(tree: PyTree, is_leaf: Callable[[Any], bool] | None = None) -> bool:
    return tree_structure(tree, is_leaf).is_leaf()


def arg_tree_leaves(*args: PyTree, **kwargs: PyTree) -> list[Any]:
    return tree_leaves((args, kwargs))


def tree_map_(func: Callable[..., Any], tree: PyTree, *rests: PyTree, is_leaf: Any = None) -> PyTree:
    tree_map(func, tree, *rests, is_leaf=is_leaf)
    return tree


def tree_map_only_(kinds: Any, func: Callable[[Any], Any], tree: PyTree, is_leaf: Any = None) -> PyTree:
    tree_map_only(kinds, func, tree, is_leaf)
    return tree


def tree_all(pred: Callable[[Any], bool], tree: PyTree, is_leaf: Any = None) -> bool:
    return all(map(pred, tree_leaves(tree, is_leaf)))


def tree_any(pred: Callable[[Any], bool], tree: PyTree, is_leaf: Any = None) -> bool:
    return any(map(pred, tree_leaves(tree, is_leaf)))


def tree_all_only(kinds: Any, pred: Callable[[Any], bool], tree: PyTree, is_leaf: Any = None) -> bool:
    return tree_all(lambda leaf: not _selected(kinds, leaf) or pred(leaf), tree, is_leaf)


def tree_any_only(kinds: Any, pred: Callable[[Any], bool], tree: PyTree, is_leaf: Any = None) -> bool:
    return tree_any(lambda leaf: _selected(kinds, leaf) and pred(leaf), tree, is_leaf)


def register_dataclass(cls: Any, *, serialized_type_name: str | None = None) -> None:
    def restore(items: list[Any], context: list[list[str]]) -> Any:
        return cls(**dict(zip(context[0], items)), **dict.fromkeys(context[1]))

    _stored[serialized_type_name or f"{cls.__module__}.{cls.__qualname__}"] = restore
    names = list(cls.__dataclass_fields__)
    register_pytree_node(
        cls,
        lambda node: ([getattr(node, name) for name in names], names),
        lambda items, _: cls(**dict(zip(names, items))),
    )


class _Key:
    """One step of the path to a leaf."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(str(self))


class SequenceKey(_Key):
    def __init__(self, idx: int) -> None:
        self.idx = idx

    def __str__(self) -> str:
        return f"[{self.idx}]"

    def get(self, node: Any) -> Any:
        return node[self.idx]


class MappingKey(_Key):
    def __init__(self, key: Any) -> None:
        self.key = key

    def __str__(self) -> str:
        return f"[{self.key!r}]"

    def get(self, node: Any) -> Any:
        return node[self.key]


class GetAttrKey(_Key):
    def __init__(self, name: str) -> None:
        self.name = name

    def __str__(self) -> str:
        return "." + self.name

    def get(self, node: Any) -> Any:
        return getattr(node, self.name)


def _paths(spec: TreeSpec) -> list[tuple[_Key, ...]]:
    if spec.type is None:
        return [()]
    keys: Iterable[_Key] = map(SequenceKey, range(spec.num_children))
    if spec.type in (dict, OrderedDict, defaultdict):
        keys = map(MappingKey, spec.context[1] if spec.type is defaultdict else spec.context)
    elif names := getattr(spec.type, "_fields", None) or getattr(spec.type, "__dataclass_fields__", None):
        keys = map(GetAttrKey, names)
    return [(key, *path) for key, child in zip(keys, spec.children_specs) for path in _paths(child)]


def tree_flatten_with_path(tree: PyTree, is_leaf: Any = None) -> tuple[list[tuple[Any, Any]], TreeSpec]:
    leaves, spec = tree_flatten(tree, is_leaf)
    return list(zip(_paths(spec), leaves)), spec


def tree_leaves_with_path(tree: PyTree, is_leaf: Any = None) -> list[tuple[Any, Any]]:
    return tree_flatten_with_path(tree, is_leaf)[0]


def tree_map_with_path(func: Callable[..., Any], tree: PyTree, *rests: PyTree, is_leaf: Any = None) -> PyTree:
    paths = iter(_paths(tree_structure(tree, is_leaf)))
    return tree_map(lambda *leaves: func(next(paths), *leaves), tree, *rests, is_leaf=is_leaf)


def keystr(kp: Iterable[_Key]) -> str:
    return "".join(map(str, kp))


def key_get(obj: Any, kp: Iterable[Any]) -> Any:
    for key in kp:
        obj = key.get(obj)
    return obj
