"""The classes of a syntax tree's nodes, made from one table."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each family lists its members as Name(fields). A field that ends in * holds a list.
GRAMMAR = {
    "mod": "Module(body* type_ignores*) Expression(body) Interactive(body*)",
    "stmt": """
        FunctionDef(name args body* decorator_list* returns type_comment type_params*)
        AsyncFunctionDef(name args body* decorator_list* returns type_comment type_params*)
        ClassDef(name bases* keywords* body* decorator_list* type_params*) Return(value) Delete(targets*)
        Assign(targets* value type_comment) TypeAlias(name type_params* value) AugAssign(target op value)
        AnnAssign(target annotation value simple) For(target iter body* orelse* type_comment)
        AsyncFor(target iter body* orelse* type_comment) While(test body* orelse*) If(test body* orelse*)
        With(items* body* type_comment) AsyncWith(items* body* type_comment) Raise(exc cause) Assert(test msg)
        Try(body* handlers* orelse* finalbody*) TryStar(body* handlers* orelse* finalbody*) Import(names*)
        ImportFrom(module names* level) Global(names*) Nonlocal(names*) Expr(value) Pass() Break() Continue()
        Match(subject cases*)""",
    "expr": """
        BoolOp(op values*) NamedExpr(target value) BinOp(left op right) UnaryOp(op operand) Lambda(args body)
        IfExp(test body orelse) Dict(keys* values*) Set(elts*) ListComp(elt generators*) SetComp(elt generators*)
        DictComp(key value generators*) GeneratorExp(elt generators*) Await(value) Yield(value) YieldFrom(value)
        Compare(left ops* comparators*) Call(func args* keywords*) FormattedValue(value conversion format_spec)
        JoinedStr(values*) Constant(value kind) Attribute(value attr ctx) Subscript(value slice ctx)
        Starred(value ctx) Name(id ctx) List(elts* ctx) Tuple(elts* ctx) Slice(lower upper step)""",
    "pattern": """
        MatchValue(value) MatchSingleton(value) MatchSequence(patterns*) MatchMapping(keys* patterns* rest)
        MatchClass(cls patterns* kwd_attrs* kwd_patterns*) MatchStar(name) MatchAs(pattern name) MatchOr(patterns*)""",
    "expr_context": "Load() Store() Del()",
    "boolop": "And() Or()",
    "operator": "Add() Sub() Mult() MatMult() Div() Mod() Pow() LShift() RShift() BitOr() BitXor() BitAnd() FloorDiv()",
    "unaryop": "Invert() Not() UAdd() USub()",
    "cmpop": "Eq() NotEq() Lt() LtE() Gt() GtE() Is() IsNot() In() NotIn()",
    "excepthandler": "ExceptHandler(type name body*)",
    "type_param": "TypeVar(name bound default_value) ParamSpec(name default_value) TypeVarTuple(name default_value)",
    "AST": """
        arguments(posonlyargs* args* vararg kwonlyargs* kw_defaults* kwarg defaults*) arg(arg annotation type_comment)
        keyword(arg value) alias(name asname) withitem(context_expr optional_vars) match_case(pattern guard body*)
        comprehension(target iter ifs* is_async)""",
}


class AST:
    __module__ = "ast"
    _fields: tuple[str, ...] = ()
    _lists: tuple[str, ...] = ()

    def __init__(self, *values: Any, **named: Any) -> None:
        for field in self._fields:
            setattr(self, field, [] if field in self._lists else CLASSES["Load"]() if field == "ctx" else None)
        vars(self).update(zip(self._fields, values), **named)


CLASSES: dict[str, Any] = {"AST": AST}


def _define(family: str, members: str) -> None:
    base = CLASSES.setdefault(family, type(family, (AST,), {"__module__": "ast"}))
    for member in members.split(")")[:-1]:
        name, _, listing = member.strip().partition("(")
        fields = tuple(listing.replace("*", "").split())
        lists = tuple(field[:-1] for field in listing.split() if field.endswith("*"))
        namespace = {"__module__": "ast", "_fields": fields, "__match_args__": fields, "_lists": lists}
        CLASSES[name] = type(name, (base,), namespace)


for _family in GRAMMAR.items():
    _define(*_family)
