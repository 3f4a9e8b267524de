"""Reading source as a tree. A tree cannot be compiled, or turned back into source."""

from __future__ import annotations

from _parser import parse_tree

from ._convert import convert
from ._nodes import AST, CLASSES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

globals().update(CLASSES)

_COLLECTIONS: dict[str, Any] = {"Tuple": tuple, "List": list, "Set": set}


def parse(source: str | bytes, filename: str = "<unknown>", mode: str = "exec") -> Any:
    text = source if isinstance(source, str) else source.decode("utf-8-sig")
    tree = convert(parse_tree(text, str(filename), mode == "eval"))
    return CLASSES[{"exec": "Module", "eval": "Expression", "single": "Interactive"}[mode]](tree)


def _kind(node: object) -> str:
    return type(node).__name__


def _malformed(node: Any) -> ValueError:
    place = f" on line {node.lineno}" if hasattr(node, "lineno") else ""
    return ValueError(f"malformed node or string{place}: {node!r}")


def _number(node: Any, signed: bool = True) -> Any:
    if signed and _kind(node) == "UnaryOp" and _kind(node.op) in ("UAdd", "USub"):
        return -_number(node.operand, False) if _kind(node.op) == "USub" else _number(node.operand, False)
    if _kind(node) != "Constant" or type(node.value) not in (int, float, complex):
        raise _malformed(node)
    return node.value


def _literal(node: Any) -> Any:
    kind = _kind(node)
    if kind == "Constant":
        return node.value
    if kind in _COLLECTIONS:
        return _COLLECTIONS[kind](map(_literal, node.elts))
    if kind == "Dict":
        return dict(zip(map(_literal, node.keys), map(_literal, node.values)))
    if kind == "Call" and getattr(node.func, "id", "") == "set" and not node.args + node.keywords:
        return set()
    if kind == "BinOp" and _kind(node.op) in ("Add", "Sub"):
        real, imaginary = _number(node.left), _number(node.right, False)
        if isinstance(imaginary, complex) and not isinstance(real, complex):
            return real + imaginary if _kind(node.op) == "Add" else real - imaginary
    return _number(node)


def literal_eval(node_or_string: Any) -> Any:
    node = parse(node_or_string.lstrip(" \t"), mode="eval") if isinstance(node_or_string, str) else node_or_string
    return _literal(node.body if _kind(node) == "Expression" else node)


def iter_fields(node: AST) -> Iterator[tuple[str, Any]]:
    return ((field, getattr(node, field)) for field in node._fields if hasattr(node, field))


def iter_child_nodes(node: AST) -> Iterator[AST]:
    for _, value in iter_fields(node):
        yield from (item for item in (value if isinstance(value, list) else [value]) if isinstance(item, AST))


def walk(node: AST) -> Iterator[AST]:
    nodes = [node]
    for found in nodes:
        nodes += iter_child_nodes(found)
        yield found


def dump(node: Any) -> str:
    if not isinstance(node, AST):
        return f"[{', '.join(map(dump, node))}]" if isinstance(node, list) else repr(node)
    keeps_none = _kind(node) in ("Constant", "MatchSingleton")
    shown = ((f, v) for f, v in iter_fields(node) if v is not None and v != [] or keeps_none and f == "value")
    return f"{_kind(node)}({', '.join(f'{field}={dump(value)}' for field, value in shown)})"


def get_docstring(node: Any, clean: bool = True) -> str | None:
    from inspect import cleandoc

    first = node.body[0].value if node.body and _kind(node.body[0]) == "Expr" else None
    if first is None or _kind(first) != "Constant" or not isinstance(first.value, str):
        return None
    return cleandoc(first.value) if clean else first.value


class NodeVisitor:
    def visit(self, node: AST) -> Any:
        return getattr(self, f"visit_{_kind(node)}", self.generic_visit)(node)

    def generic_visit(self, node: AST) -> Any:
        for child in iter_child_nodes(node):
            self.visit(child)


class NodeTransformer(NodeVisitor):
    def generic_visit(self, node: AST) -> Any:
        for field, value in iter_fields(node):
            if isinstance(value, AST):
                setattr(node, field, self.visit(value))
            elif isinstance(value, list):
                value[:] = [new for item in value for new in self._replacements(item)]
        return node

    def _replacements(self, item: Any) -> list[Any]:
        if not isinstance(item, AST):
            return [item]
        new = self.visit(item)
        return [new] if isinstance(new, AST) else list(new or ())
