"""What compiled code calls to carry out match, except* and type parameters."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

_ABSENT = object()
_MATCH_THEMSELVES = (bool, bytearray, bytes, dict, float, frozenset, int, list, set, str, tuple)


def _load(module: str) -> Any:
    """Import on first need: no statement needs all that this module uses."""
    return __import__(module, globals(), fromlist=["__name__"])


def _is_a(subject: Any, usual: Any, abstract: str) -> bool:
    return isinstance(subject, usual) or isinstance(subject, getattr(_load("collections.abc"), abstract))


def display(value: object) -> None:
    """Show the value of an expression typed at a prompt."""
    if value is not None:
        sys.modules["builtins"].__dict__["_"] = value
        print(repr(value))


def enter_debugger(*args: Any, **keywords: Any) -> Any:
    """Call what PYTHONBREAKPOINT names, or nothing if that is 0."""
    name = _load("os").environ.get("PYTHONBREAKPOINT") or "pdb.set_trace"
    if name != "0":
        return _load("pkgutil").resolve_name(name if "." in name else f"builtins.{name}")(*args, **keywords)


def match_sequence(subject: Any, count: int, star: int, star_is_named: bool) -> Sequence[Any] | None:
    """Return one part of the subject for each pattern. The pattern at index star, if any, is starred."""
    if isinstance(subject, (str, bytes, bytearray)) or not _is_a(subject, (tuple, list, memoryview), "Sequence"):
        return None
    if count == 1 and star == 0 and not star_is_named:
        return [None]
    size = len(subject)
    if star < 0:
        return [subject[i] for i in range(size)] if size == count else None
    if size < count - 1:
        return None
    end = size - (count - star - 1)
    middle = [subject[i] for i in range(star, end)] if star_is_named else None
    return [*[subject[i] for i in range(star)], middle, *[subject[i] for i in range(end, size)]]


def match_mapping(subject: Any, keys: tuple[Any, ...], wants_rest: bool) -> list[Any] | None:
    """Return the value of each key, and then a dict of the other items if that is wanted."""
    if not _is_a(subject, dict, "Mapping") or keys and len(subject) < len(keys):
        return None
    values = []
    for i, key in enumerate(keys):
        if key in keys[:i]:
            raise ValueError(f"mapping pattern checks duplicate key ({key!r})")
        if (value := subject.get(key, _ABSENT)) is _ABSENT:
            return None
        values.append(value)
    if wants_rest:
        values.append({key: value for key, value in subject.items() if key not in keys})
    return values


def match_class(subject: Any, cls: Any, positional: int, names: tuple[str, ...]) -> list[Any] | None:
    """Return the attributes that the positional and the named patterns stand for."""
    if not isinstance(cls, type):
        raise TypeError("called match pattern must be a class")
    if not isinstance(subject, cls):
        return None
    values = []
    if positional:
        order = getattr(cls, "__match_args__", None)
        itself = order is None and issubclass(cls, _MATCH_THEMSELVES)
        if order is not None and type(order) is not tuple:
            raise TypeError(f"{cls.__name__}.__match_args__ must be a tuple (got {type(order).__name__})")
        allowed = 1 if itself else len(order or ())
        if positional > allowed:
            plural = "" if allowed == 1 else "s"
            raise TypeError(f"{cls.__name__}() accepts {allowed} positional sub-pattern{plural} ({positional} given)")
        if itself:
            values.append(subject)
        elif order:
            names = order[:positional] + names
    for i, name in enumerate(names):
        if name in names[:i]:
            raise TypeError(f"{cls.__name__}() got multiple sub-patterns for attribute {name!r}")
        if (value := getattr(subject, name, _ABSENT)) is _ABSENT:
            return None
        values.append(value)
    return values


class GroupHandler:
    """Shares out an exception among the except* clauses of one try statement."""

    def __init__(self, caught: BaseException) -> None:
        self.caught = caught
        self.rest: BaseException | None = caught
        self.given: BaseException | None = None
        self.raised: list[BaseException] = []
        self.reraised: list[BaseException] = []

    def take(self, classes: Any) -> BaseException | None:
        """Return a group of the exceptions that match and are not yet taken."""
        for cls in classes if isinstance(classes, tuple) else (classes,):
            if not (isinstance(cls, type) and issubclass(cls, BaseException)):
                raise TypeError("catching classes that do not inherit from BaseException is not allowed")
            if issubclass(cls, BaseExceptionGroup):
                raise TypeError("catching ExceptionGroups with except* is not allowed. Use except instead.")
        if isinstance(self.rest, BaseExceptionGroup):
            self.given, self.rest = self.rest.split(classes)
        elif self.rest is not None and isinstance(self.rest, classes):
            self.given, self.rest = BaseExceptionGroup("", [self.rest]), None
        else:
            self.given = None
        return self.given

    def add_raised(self, error: BaseException) -> None:
        again = error is self.given and isinstance(self.caught, BaseExceptionGroup)
        (self.reraised if again else self.raised).append(error)

    def outcome(self) -> BaseException | None:
        """Return what the statement raises in the end."""
        rest = self.rest
        if self.reraised and isinstance(self.caught, BaseExceptionGroup):
            kept = [leaf for part in (*self.reraised, rest) for leaf in _leaves(part)]
            rest = self.caught.subgroup(lambda error: any(error is leaf for leaf in kept))
        errors = self.raised if rest is None else [*self.raised, rest]
        if len(errors) > 1:
            return BaseExceptionGroup("", errors)
        return errors[0] if errors else None


def _leaves(error: BaseException | None) -> list[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        return [leaf for member in error.exceptions for leaf in _leaves(member)]
    return [] if error is None else [error]


def type_parameter(name: str, stars: int, bound: Callable[[], Any] | None, default: Callable[[], Any] | None) -> Any:
    typing = _load("typing")
    return (typing.TypeVar, typing.TypeVarTuple, typing.ParamSpec)[stars]._declared(name, bound, default)


def type_alias(name: str, parameters: tuple[Any, ...], value: Callable[[], Any]) -> Any:
    return _load("typing").TypeAliasType._declared(name, parameters, value)


def generic_base(parameters: tuple[Any, ...]) -> Any:
    typing = _load("typing")
    return typing.Generic[tuple(typing.Unpack[p] if isinstance(p, typing.TypeVarTuple) else p for p in parameters)]
