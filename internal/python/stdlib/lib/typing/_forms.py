"""Special forms such as Union, the aliases that subscripting makes, and Generic."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

NoneType = type(None)
NativeAlias: Any = type(list[int])
NativeUnion: Any = type(int | str)


class Hint:
    """Something that `|` joins into a union."""

    def __or__(self, other: Any) -> Any:
        return Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return Union[other, self]


class Variable(Hint):
    """A type variable of any kind."""

    __name__: str
    variadic = False

    def __typing_subst__(self, argument: Any) -> Any:
        return as_hint(argument)


class ForwardRef(Hint):
    """A type given as a string."""

    def __init__(self, arg: str, is_argument: bool = True, module: str | None = None) -> None:
        self.__forward_arg__ = arg
        self.__forward_module__ = module

    def __eq__(self, other: object) -> Any:
        return self.__forward_arg__ == other.__forward_arg__ if isinstance(other, ForwardRef) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.__forward_arg__)

    def __repr__(self) -> str:
        return f"ForwardRef({self.__forward_arg__!r})"


def as_hint(value: Any) -> Any:
    if value is None:
        return NoneType
    return ForwardRef(value) if isinstance(value, str) else value


def as_tuple(item: Any) -> tuple[Any, ...]:
    return item if isinstance(item, tuple) else (item,)


def show(hint: Any) -> str:
    if isinstance(hint, type):
        return hint.__qualname__ if hint.__module__ == "builtins" else f"{hint.__module__}.{hint.__qualname__}"
    if isinstance(hint, (list, tuple)):
        return f"[{', '.join(map(show, hint))}]"
    return "..." if hint is ... else repr(hint)


def unique(items: Iterable[Any]) -> tuple[Any, ...]:
    found: list[Any] = []
    for item in items:
        if not any(item == other and isinstance(item, bool) == isinstance(other, bool) for other in found):
            found.append(item)
    return tuple(found)


def variables_in(hints: Iterable[Any]) -> tuple[Any, ...]:
    found: list[Any] = []
    for hint in hints:
        if isinstance(hint, Variable):
            found.append(hint)
        elif isinstance(hint, (list, tuple)):
            found += variables_in(hint)
        elif not isinstance(hint, type):
            found += getattr(hint, "__parameters__", ())
    return unique(found)


def bind(owner: Any, variables: tuple[Any, ...], arguments: tuple[Any, ...]) -> dict[Any, tuple[Any, ...]]:
    """Pair each type variable with its arguments: one, or any number for a TypeVarTuple."""
    if not variables:
        raise TypeError(f"{owner} is not a generic class")
    if len(variables) == 1 and type(variables[0]).__name__ == "ParamSpec" and len(arguments) != 1:
        arguments = (arguments,)
    bound, position = {}, 0
    for variable in variables:
        count = max(len(arguments) - len(variables) + 1, 0) if variable.variadic else 1
        bound[variable] = arguments[position : position + count]
        if count and not bound[variable] and variable.has_default():
            bound[variable] = (variable.__default__,)
        position += count
    if position < len(arguments) or not all(given or variable.variadic for variable, given in bound.items()):
        amount = "many" if position < len(arguments) else "few"
        raise TypeError(f"Too {amount} arguments for {owner}; actual {len(arguments)}, expected {len(variables)}")
    return bound


def substitute(hint: Any, bound: dict[Any, tuple[Any, ...]]) -> tuple[Any, ...]:
    if get_origin(hint) is Unpack and isinstance(hint.__args__[0], Variable):
        hint = hint.__args__[0]
    if isinstance(hint, Variable):
        return bound[hint]
    inner = variables_in([hint])
    return (hint[tuple(item for variable in inner for item in bound[variable])],) if inner else (hint,)


class Alias(Hint):
    """A subscripted generic, such as List[int]. Its maker is what was subscripted."""

    def __init__(self, maker: Any, origin: Any, arguments: tuple[Any, ...]) -> None:
        self._maker = maker
        self.__origin__ = origin
        self.__args__ = arguments

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return variables_in(self.__args__)

    def copy_with(self, arguments: tuple[Any, ...]) -> Any:
        return type(self)(self._maker, self.__origin__, arguments)

    def __getitem__(self, item: Any) -> Any:
        bound = bind(self, self.__parameters__, tuple(map(as_hint, as_tuple(item))))
        return self.copy_with(tuple(new for old in self.__args__ for new in substitute(old, bound)))

    def _identity(self) -> Any:
        return self.__origin__, self.__args__

    def __eq__(self, other: object) -> Any:
        return self._identity() == other._identity() if isinstance(other, Alias) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def _written(self) -> tuple[Any, ...]:
        """Return the arguments as they stand between the brackets."""
        return self.__args__

    def __repr__(self) -> str:
        return f"{show(self._maker)}[{', '.join(map(show, self._written())) or '()'}]"

    def __reduce__(self) -> tuple[Any, ...]:
        from operator import getitem

        written = self._written()
        return getitem, (self._maker, written[0] if len(written) == 1 else written)

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        instance = self._maker(*args, **keywords)
        if hasattr(instance, "__dict__"):
            vars(instance)["__orig_class__"] = self
        return instance

    def __getattr__(self, name: str) -> Any:
        if name == "_maker" or name.startswith("__") and name not in ("__name__", "__qualname__"):
            raise AttributeError(name)
        return getattr(self._maker, name)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        if not isinstance(self.__origin__, type):
            raise TypeError(f"Cannot subclass {self!r}")
        return base_entries(self, bases)

    def __instancecheck__(self, instance: Any) -> bool:
        return self.__subclasscheck__(type(instance))

    def __subclasscheck__(self, cls: Any) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")

    def __iter__(self) -> Any:
        yield Unpack[self]


def base_entries(alias: Any, bases: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return the classes that an alias stands for among bases. Generic comes in once, and last."""
    origin = alias.__origin__
    if origin is not Generic and issubclass(origin, Generic):
        return (origin,)
    later = bases[[base is alias for base in bases].index(True) + 1 :]
    inherited = any(isinstance(base, type) and issubclass(base, Generic) for base in map(_class_of, later))
    own = () if origin is Generic or origin in bases else (origin,)
    return own if inherited or any(isinstance(base, Hint) for base in later) else (*own, Generic)


def _class_of(base: Any) -> Any:
    return get_origin(base) or base


class UnionAlias(Alias):
    def copy_with(self, arguments: tuple[Any, ...]) -> Any:
        return Union[arguments]

    def _identity(self) -> Any:
        return frozenset(self.__args__)

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, (UnionAlias, NativeUnion)):
            return NotImplemented
        return len(self.__args__) == len(other.__args__) and all(arg in other.__args__ for arg in self.__args__)

    __hash__ = Alias.__hash__

    def __repr__(self) -> str:
        if len(self.__args__) == 2 and NoneType in self.__args__:
            return f"typing.Optional[{show(self.__args__[self.__args__[0] is NoneType])}]"
        return super().__repr__()

    def __instancecheck__(self, instance: Any) -> bool:
        return isinstance(instance, self.__args__)

    def __subclasscheck__(self, cls: Any) -> bool:
        return issubclass(cls, self.__args__)


class LiteralAlias(Alias):
    def _identity(self) -> Any:
        return frozenset((value, type(value)) for value in self.__args__)


class AnnotatedAlias(Alias):
    def __init__(self, hint: Any, metadata: tuple[Any, ...]) -> None:
        if isinstance(hint, AnnotatedAlias):
            hint, metadata = hint.__origin__, hint.__metadata__ + metadata
        super().__init__(Annotated, hint, (hint,))
        self.__metadata__: tuple[Any, ...] = metadata

    def copy_with(self, arguments: tuple[Any, ...]) -> Any:
        return AnnotatedAlias(arguments[0], self.__metadata__)

    def _written(self) -> tuple[Any, ...]:
        return self.__origin__, *self.__metadata__

    _identity = _written

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self.__origin__(*args, **keywords)


class Form(Hint):
    """A special form, such as Union. Its rule gives the meaning of a subscript."""

    def __init__(self, name: str, rule: Callable[[Form, tuple[Any, ...]], Any] | None = None) -> None:
        self.__name__ = self.__qualname__ = self._name = name
        self.__module__ = "typing"
        self._rule = rule

    def __getitem__(self, item: Any) -> Any:
        if self._rule is None:
            raise TypeError(f"{self} is not subscriptable")
        return self._rule(self, as_tuple(item))

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __reduce__(self) -> str:
        return self._name

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        raise TypeError(f"Cannot instantiate {self!r}")


def _many(form: Form, arguments: tuple[Any, ...]) -> Any:
    return Alias(form, form, tuple(map(as_hint, arguments)))


def _one(form: Form, arguments: tuple[Any, ...]) -> Any:
    if len(arguments) != 1:
        raise TypeError(f"{form} accepts only single type. Got {arguments!r}.")
    return _many(form, arguments)


def _flatten(arguments: Iterable[Any], kinds: Any) -> tuple[Any, ...]:
    return unique(part for item in arguments for part in (item.__args__ if isinstance(item, kinds) else (item,)))


def _union(form: Form, arguments: tuple[Any, ...]) -> Any:
    members = _flatten(map(as_hint, arguments), (UnionAlias, NativeUnion))
    if not members:
        raise TypeError("Cannot take a Union of no types.")
    return members[0] if len(members) == 1 else UnionAlias(form, form, members)


def _optional(form: Form, arguments: tuple[Any, ...]) -> Any:
    if len(arguments) != 1:
        raise TypeError(f"{form} requires a single type. Got {arguments!r}.")
    return Union[arguments[0], None]


def _annotated(form: Form, arguments: tuple[Any, ...]) -> Any:
    if len(arguments) < 2:
        raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
    return AnnotatedAlias(as_hint(arguments[0]), arguments[1:])


Union = Form("Union", _union)
Optional = Form("Optional", _optional)
Literal = Form("Literal", lambda form, values: LiteralAlias(form, form, _flatten(values, LiteralAlias)))
Annotated = Form("Annotated", _annotated)
Concatenate = Form("Concatenate", _many)
ClassVar = Form("ClassVar", _one)
Final = Form("Final", _one)
Required = Form("Required", _one)
NotRequired = Form("NotRequired", _one)
ReadOnly = Form("ReadOnly", _one)
TypeGuard = Form("TypeGuard", _one)
TypeIs = Form("TypeIs", _one)
Unpack = Form("Unpack", _one)
LiteralString = Form("LiteralString")
Never = Form("Never")
NoReturn = Form("NoReturn")
Self = Form("Self")
TypeAlias = Form("TypeAlias")


class Generic:
    """The base of classes that take type arguments."""

    __module__ = "typing"
    __slots__ = ()

    def __class_getitem__(cls: Any, item: Any) -> Any:
        arguments = tuple(tuple(arg) if isinstance(arg, list) else as_hint(arg) for arg in as_tuple(item))
        if not _declares_variables(cls):
            arguments = tuple(arg for given in bind(cls, cls.__parameters__, arguments).values() for arg in given)
        elif not all(isinstance(arg, Variable) or get_origin(arg) is Unpack for arg in arguments):
            kinds = "type variables or parameter specification variables"
            raise TypeError(f"Parameters to {cls.__name__}[...] must all be {kinds}.")
        return Alias(cls, cls, arguments)

    def __init_subclass__(cls: Any, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        bases = vars(cls).get("__orig_bases__", ())
        declaring = [base for base in bases if _declares_variables(get_origin(base))]
        cls.__parameters__ = variables_in(declaring or bases)


def _declares_variables(cls: Any) -> bool:
    return isinstance(cls, type) and cls.__module__ == "typing" and cls.__name__ in ("Generic", "Protocol")


def get_origin(tp: Any) -> Any:
    if isinstance(tp, AnnotatedAlias):
        return Annotated
    if isinstance(tp, NativeUnion):
        return NativeUnion
    if isinstance(tp, (Hint, NativeAlias)):
        return getattr(tp, "__origin__", None)
    return Generic if tp is Generic else None


def get_args(tp: Any) -> Any:
    if isinstance(tp, Alias):
        return tp._written()
    if hasattr(type(tp), "_parameter_list"):
        return type(tp)._parameter_list(tp), tp.__args__[-1]
    return tp.__args__ if isinstance(tp, (NativeAlias, NativeUnion)) else ()
