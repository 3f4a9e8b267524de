"""Turning the parser's tree, which arrives as dicts, into Python's."""

from __future__ import annotations

from ._nodes import CLASSES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.strip().rsplit(" ", 1) for pair in text.split(","))


OPERATORS = _pairs(
    "+ Add, - Sub, * Mult, @ MatMult, / Div, % Mod, ** Pow, << LShift, >> RShift, | BitOr, ^ BitXor, & BitAnd,"
    "// FloorDiv, and And, or Or, == Eq, != NotEq, < Lt, <= LtE, > Gt, >= GtE, is Is, is not IsNot, in In, not in NotIn"
)
UNARY_OPERATORS = _pairs("~ Invert, not Not, + UAdd, - USub")

# Where the parser's name for a node, or for a node's field, is not Python's.
NODE_NAMES = _pairs(
    "ExprStmt Expr, FString JoinedStr, Field FormattedValue, Keyword keyword, Clause comprehension, Param arg,"
    "Alias alias, WithItem withitem, Except ExceptHandler, Case match_case, StarPattern MatchStar, OrPattern MatchOr,"
    "CapturePattern MatchAs, SequencePattern MatchSequence, MappingPattern MatchMapping"
)
FIELD_NAMES = _pairs(
    "else orelse, finally finalbody, decorators decorator_list, typeparams type_params, params args, exception exc,"
    "message msg, as asname, manager context_expr, parts values, spec format_spec, index slice, clauses generators,"
    "alternatives patterns, default default_value, Attribute.name attr, Keyword.name arg, Param.name arg,"
    "WithItem.target optional_vars, Sequence.items elts, SequencePattern.items patterns, Clause.async is_async,"
    "MappingPattern.values patterns, ClassPattern.class cls"
)


def _node(kind: str, *values: Any) -> Any:
    return CLASSES[kind](*values)


def _mark(target: Any, context: str) -> None:
    """Say that a target, with all that it unpacks into, is stored or deleted."""
    if isinstance(target, list):
        for item in target:
            _mark(item, context)
    elif hasattr(target, "ctx"):
        target.ctx = _node(context)
        _mark(target.value if type(target).__name__ == "Starred" else getattr(target, "elts", None), context)


def _parameters(f: dict[str, Any]) -> Any:
    positional, split, named = f["positional"], f["posonlycount"], f["keywordonly"]
    defaults = [parameter._default for parameter in positional if parameter._default]
    named_defaults = [parameter._default for parameter in named]
    parts = positional[:split], positional[split:], f["varargs"], named, named_defaults, f["varkeywords"], defaults
    return _node("arguments", *parts)


def _value_pattern(f: dict[str, Any]) -> Any:
    constant = getattr(f["value"], "value", 0)
    if constant is None or isinstance(constant, bool):
        return _node("MatchSingleton", constant)
    return _node("MatchValue", f["value"])


def _class_pattern(f: dict[str, Any]) -> Any:
    split = len(f["args"]) - len(f["names"])
    return _node("MatchClass", f["cls"], f["args"][:split], f["names"], f["args"][split:])


RESHAPED: dict[str, Callable[[dict[str, Any]], Any]] = {
    "Params": _parameters,
    "ValuePattern": _value_pattern,
    "ClassPattern": _class_pattern,
    "Constant": lambda f: _node("Constant", f["value"]),
    "Compare": lambda f: _node(
        "Compare", f["operands"][0], [_node(OPERATORS[op]) for op in f["ops"]], f["operands"][1:]
    ),
}

CHOSEN_NAMES: dict[str, Callable[[dict[str, Any]], str]] = {
    "Sequence": lambda f: ("Tuple", "List", "Set")[f.pop("kind")],
    "Comprehension": lambda f: ("", "ListComp", "SetComp", "DictComp", "GeneratorExp")[f.pop("kind")],
    "TypeParam": lambda f: ("TypeVar", "TypeVarTuple", "ParamSpec")[f["stars"]],
    "Yield": lambda f: "YieldFrom" if f["from"] else "Yield",
    "Declare": lambda f: "Nonlocal" if f["nonlocal"] else "Global",
    "Try": lambda f: "TryStar" if f["star"] else "Try",
}


def _ordinary(kind: str, f: dict[str, Any]) -> Any:
    name = CHOSEN_NAMES[kind](f) if kind in CHOSEN_NAMES else NODE_NAMES.get(kind, kind)
    cls = CLASSES["Async" * f.get("async", False) + name]
    if "op" in f:
        f["op"] = _node((UNARY_OPERATORS if kind == "UnaryOp" else OPERATORS)[f["op"]])
    if kind == "TypeAlias":
        f["name"] = _node("Name", f["name"], _node("Store"))
    f["elt"], f["conversion"] = f.get("value"), f.get("conversion") or -1
    for field in ("target", "targets", "optional_vars"):
        _mark(f.get(field), "Del" if kind == "Delete" else "Store")
    plain = {field: int(value) if isinstance(value, bool) else value for field, value in f.items()}
    node = cls(**{field: None if plain[field] == "" else plain[field] for field in cls._fields if field in f})
    if kind == "Param":
        node._default = f["default_value"]
    return node


def convert(tree: Any) -> Any:
    if not isinstance(tree, dict):
        return [convert(item) for item in tree] if isinstance(tree, list) else tree
    kind, span = tree.pop("node"), tree.pop("span", ())
    fields = {
        FIELD_NAMES.get(f"{kind}.{field}", FIELD_NAMES.get(field, str(field))): convert(value)
        for field, value in tree.items()
    }
    node = RESHAPED[kind](fields) if kind in RESHAPED else _ordinary(kind, fields)
    vars(node).update(zip(("lineno", "col_offset", "end_lineno", "end_col_offset"), span))
    return node
