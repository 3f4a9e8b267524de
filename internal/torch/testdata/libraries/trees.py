"""Paths and predicates over nested values."""

from collections import deque, namedtuple
from dataclasses import dataclass

from torch.utils import _pytree as pytree


@dataclass
class Box:
    content: object


pytree.register_dataclass(Box)
Pair = namedtuple("Pair", "left right")
tree = {"a": [1, Pair(2.5, deque([3]))], "b": Box("x")}
found = pytree.tree_leaves_with_path(tree)
assert [pytree.keystr(path) for path, _ in found] == ["['a'][0]", "['a'][1].left", "['a'][1].right[0]", "['b'].content"]
assert all(pytree.key_get(tree, path) == leaf for path, leaf in found)
assert pytree.tree_map_with_path(lambda path, _: len(path), tree) == {"a": [2, Pair(3, deque([4]))], "b": Box(2)}
assert pytree.tree_map_only(int | float, lambda x: -x, [1, "s", 2.0]) == [-1, "s", -2.0]
assert pytree.tree_all_only(int, lambda x: x < 4, tree) and not pytree.tree_any(callable, tree)
