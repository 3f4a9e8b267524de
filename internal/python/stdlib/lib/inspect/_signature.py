"""Signatures of callables."""

from __future__ import annotations

from enum import IntEnum
from functools import partial
from types import FunctionType, MappingProxyType, MethodType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self

_VAR_POSITIONAL_FLAG, _VAR_KEYWORD_FLAG = 0x4, 0x8


class _empty:
    """Stands for a missing default or annotation."""

    __module__ = "inspect"


class _ParameterKind(IntEnum):
    POSITIONAL_ONLY = 0
    POSITIONAL_OR_KEYWORD = 1
    VAR_POSITIONAL = 2
    KEYWORD_ONLY = 3
    VAR_KEYWORD = 4

    def __str__(self) -> str:
        return self.name


POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _ParameterKind
_STARS = {VAR_POSITIONAL: "*", VAR_KEYWORD: "**"}


def _show_hint(hint: Any) -> str:
    if isinstance(hint, type):
        return f"{hint.__module__}.{hint.__qualname__}".removeprefix("builtins.")
    return repr(hint) if isinstance(hint, str) else repr(hint).replace("typing.", "")


class Parameter:
    empty = _empty
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _ParameterKind

    def __init__(self, name: str, kind: int, *, default: Any = _empty, annotation: Any = _empty) -> None:
        self.name, self.kind, self.default, self.annotation = name, _ParameterKind(kind), default, annotation

    def replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)

    __replace__ = replace

    def __str__(self) -> str:
        text = _STARS.get(self.kind, "") + self.name
        if self.annotation is not _empty:
            text += f": {_show_hint(self.annotation)}"
        if self.default is not _empty:
            text += ("=" if self.annotation is _empty else " = ") + repr(self.default)
        return text

    def __repr__(self) -> str:
        return f'<Parameter "{self}">'

    def __eq__(self, other: object) -> Any:
        return vars(self) == vars(other) if isinstance(other, Parameter) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, self.kind))


class Signature:
    empty = _empty

    def __init__(self, parameters: Iterable[Parameter] | None = None, *, return_annotation: Any = _empty) -> None:
        self.parameters = MappingProxyType({parameter.name: parameter for parameter in parameters or ()})
        self.return_annotation = return_annotation

    @classmethod
    def from_callable(cls, obj: Any, **options: Any) -> Signature:
        return signature(obj, **options)

    def replace(self, *, parameters: Iterable[Parameter] | None = None, **changes: Any) -> Self:
        changes.setdefault("return_annotation", self.return_annotation)
        return type(self)(self.parameters.values() if parameters is None else parameters, **changes)

    __replace__ = replace

    def bind(self, /, *args: Any, **keywords: Any) -> BoundArguments:
        bound = self.bind_partial(*args, **keywords)
        for name, parameter in self.parameters.items():
            if name not in bound.arguments and parameter.default is _empty and parameter.kind not in _STARS:
                raise TypeError(f"missing a required argument: {name!r}")
        return bound

    def bind_partial(self, /, *args: Any, **keywords: Any) -> BoundArguments:
        arguments: dict[str, Any] = {}
        for name, parameter in self.parameters.items():
            by_name = name in keywords and parameter.kind in (POSITIONAL_OR_KEYWORD, KEYWORD_ONLY)
            if args and parameter.kind is VAR_POSITIONAL:
                arguments[name], args = args, ()
            elif args and parameter.kind < VAR_POSITIONAL:
                if by_name:
                    raise TypeError(f"multiple values for argument {name!r}")
                arguments[name], args = args[0], args[1:]
            elif by_name:
                arguments[name] = keywords.pop(name)
            elif keywords and parameter.kind is VAR_KEYWORD:
                arguments[name], keywords = keywords, {}
        if args:
            raise TypeError("too many positional arguments")
        if keywords:
            raise TypeError(f"got an unexpected keyword argument {next(iter(keywords))!r}")
        return BoundArguments(self, arguments)

    def __str__(self) -> str:
        kinds = [parameter.kind for parameter in self.parameters.values()]
        shown = [str(parameter) for parameter in self.parameters.values()]
        if KEYWORD_ONLY in kinds and VAR_POSITIONAL not in kinds:
            shown.insert(kinds.index(KEYWORD_ONLY), "*")
        if POSITIONAL_ONLY in kinds:
            shown.insert(kinds.count(POSITIONAL_ONLY), "/")
        result = "" if self.return_annotation is _empty else f" -> {_show_hint(self.return_annotation)}"
        return f"({', '.join(shown)}){result}"

    def __repr__(self) -> str:
        return f"<Signature {self}>"

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Signature):
            return NotImplemented
        same = list(self.parameters.values()) == list(other.parameters.values())
        return same and self.return_annotation == other.return_annotation

    def __hash__(self) -> int:
        return hash(tuple(self.parameters))


class BoundArguments:
    def __init__(self, signature: Signature, arguments: dict[str, Any]) -> None:
        self.signature, self.arguments = signature, arguments

    def _split(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        args: list[Any] = []
        keywords: dict[str, Any] = {}
        in_order = True
        for name, parameter in self.signature.parameters.items():
            in_order = in_order and name in self.arguments and parameter.kind < KEYWORD_ONLY
            if in_order:
                args += self.arguments[name] if parameter.kind is VAR_POSITIONAL else [self.arguments[name]]
            elif name in self.arguments:
                keywords |= self.arguments[name] if parameter.kind is VAR_KEYWORD else {name: self.arguments[name]}
        return tuple(args), keywords

    @property
    def args(self) -> tuple[Any, ...]:
        return self._split()[0]

    @property
    def kwargs(self) -> dict[str, Any]:
        return self._split()[1]

    def apply_defaults(self) -> None:
        nothing: dict[int, Any] = {VAR_POSITIONAL: (), VAR_KEYWORD: {}}
        filled = {name: nothing.get(p.kind, p.default) for name, p in self.signature.parameters.items()}
        self.arguments = {name: value for name, value in (filled | self.arguments).items() if value is not _empty}

    def __repr__(self) -> str:
        return f"<BoundArguments ({', '.join(f'{name}={value!r}' for name, value in self.arguments.items())})>"


def unwrap(func: Any, *, stop: Any = None) -> Any:
    chain = [func]
    while not isinstance(func, type) and hasattr(func, "__wrapped__") and not (stop and stop(func)):
        func = func.__wrapped__
        if any(func is earlier for earlier in chain):
            raise ValueError(f"wrapper loop when unwrapping {chain[0]!r}")
        chain.append(func)
    return func


def _of_function(function: Any, eval_str: bool) -> Signature:
    code, hints = function.__code__, dict(function.__annotations__)
    if eval_str:
        hints |= {name: eval(hint, function.__globals__) for name, hint in hints.items() if isinstance(hint, str)}
    kinds = [POSITIONAL_ONLY if i < code.co_posonlyargcount else POSITIONAL_OR_KEYWORD for i in range(code.co_argcount)]
    kinds += [KEYWORD_ONLY] * code.co_kwonlyargcount
    kinds += [VAR_POSITIONAL] if code.co_flags & _VAR_POSITIONAL_FLAG else []
    kinds += [VAR_KEYWORD] if code.co_flags & _VAR_KEYWORD_FLAG else []

    positional = code.co_varnames[: code.co_argcount]
    defaults = dict(zip(reversed(positional), reversed(function.__defaults__ or ()))) | (function.__kwdefaults__ or {})
    parameters = [
        Parameter(name, kind, default=defaults.get(name, _empty), annotation=hints.get(name, _empty))
        for name, kind in zip(code.co_varnames, kinds)
    ]
    return Signature(sorted(parameters, key=lambda p: p.kind), return_annotation=hints.get("return", _empty))


def _without(whole: Signature, count: int, keywords: dict[str, Any]) -> Signature:
    """Return what is left of a signature once some arguments are given."""
    remaining = []
    by_name = False
    for i, parameter in enumerate(whole.parameters.values()):
        if i < count and parameter.kind < VAR_POSITIONAL:
            continue
        if parameter.name in keywords and parameter.kind in (POSITIONAL_OR_KEYWORD, KEYWORD_ONLY):
            by_name = by_name or parameter.kind is POSITIONAL_OR_KEYWORD
            parameter = parameter.replace(default=keywords[parameter.name])
        if by_name and parameter.kind is POSITIONAL_OR_KEYWORD:
            parameter = parameter.replace(kind=KEYWORD_ONLY)
        if not by_name or parameter.kind is not VAR_POSITIONAL:
            remaining.append(parameter)
    return whole.replace(parameters=remaining)


def _entry_point(obj: Any) -> Any:
    """Return the Python function that a call of a class or an instance runs first, if any."""
    candidates = [type(obj).__call__]
    if isinstance(obj, type):
        for cls in obj.__mro__:
            candidates += [getattr(obj, name) for name in ("__new__", "__init__") if name in vars(cls)]
    return next((function for function in candidates if isinstance(function, FunctionType)), None)


def signature(obj: Any, *, follow_wrapped: bool = True, eval_str: bool = False) -> Signature:
    if not callable(obj):
        raise TypeError(f"{obj!r} is not a callable object")
    options = {"follow_wrapped": follow_wrapped, "eval_str": eval_str}
    if follow_wrapped:
        obj = unwrap(obj, stop=lambda inner: hasattr(inner, "__signature__") or isinstance(inner, MethodType))
    if isinstance(obj, MethodType):
        return _without(signature(obj.__func__, **options), 1, {})
    if isinstance(declared := getattr(obj, "__signature__", None), Signature):
        return declared
    if isinstance(obj, FunctionType):
        return _of_function(obj, eval_str)
    if isinstance(obj, partial):
        return _without(signature(obj.func, **options), len(obj.args), obj.keywords)
    if (function := _entry_point(obj)) is not None:
        return _without(signature(function, **options), 1, {})
    if isinstance(obj, type) and not any("__new__" in vars(cls) for cls in obj.__mro__[:-1]):
        return Signature()
    raise ValueError(f"no signature found for builtin {obj!r}")
