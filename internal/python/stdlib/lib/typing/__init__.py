"""Type hints. Nearly every program imports this, so all but the smallest parts load on first use."""

from __future__ import annotations

_HOMES = {
    "_forms": """
        Annotated ClassVar Concatenate Final ForwardRef Generic Literal LiteralString Never NoReturn NotRequired
        Optional ReadOnly Required Self TypeAlias TypeGuard TypeIs Union Unpack get_args get_origin
    """,
    "_aliases": """
        AbstractSet AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable ChainMap
        Collection Container ContextManager Coroutine Counter DefaultDict Deque Dict FrozenSet Generator Hashable
        ItemsView Iterable Iterator KeysView List Mapping MappingView Match MutableMapping MutableSequence MutableSet
        OrderedDict Pattern Reversible Sequence Set Sized Tuple Type ValuesView
    """,
    "_variables": """
        AnyStr NewType NoDefault ParamSpec ParamSpecArgs ParamSpecKwargs TypeAliasType TypeVar TypeVarTuple
    """,
    "_classes": """
        BinaryIO IO NamedTuple Protocol SupportsAbs SupportsBytes SupportsComplex SupportsFloat SupportsIndex
        SupportsInt SupportsRound TextIO TypedDict get_protocol_members is_protocol is_typeddict runtime_checkable
    """,
    "_hints": "get_type_hints",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}

__all__ = [
    "TYPE_CHECKING",
    "Any",
    "Text",
    "assert_never",
    "assert_type",
    "cast",
    "dataclass_transform",
    "final",
    "no_type_check",
    "overload",
    "override",
    *_HOME_OF,
]

TYPE_CHECKING = False
Text = str


def __getattr__(name: str) -> object:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'typing' has no attribute {name!r}")
    value: object = getattr(__import__(f"typing.{_HOME_OF[name]}", fromlist=[name]), name)
    if isinstance(value, type):
        value.__module__ = "typing"
    globals()[name] = value
    return value


class _AnyMeta(type):
    def __instancecheck__(cls, instance: object) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return super().__instancecheck__(instance)

    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else super().__repr__()


class Any(metaclass=_AnyMeta):
    """The type that every type is compatible with."""


def cast(typ: object, val: object) -> object:
    return val


def assert_type(val: object, typ: object, /) -> object:
    return val


def assert_never(arg: object, /) -> None:
    raise AssertionError(f"Expected code to be unreachable, but got: {arg!r}")


def _overload_stub(*args: object, **keywords: object) -> None:
    raise NotImplementedError("You should not call an overloaded function: it needs an implementation.")


def overload(function: object) -> object:
    return _overload_stub


def _marked(target: object, attribute: str, value: object = True) -> object:
    try:
        setattr(target, attribute, value)
    except (AttributeError, TypeError):
        pass  # the mark is only for tools, and some objects take no attributes
    return target


def final(target: object) -> object:
    return _marked(target, "__final__")


def override(method: object, /) -> object:
    return _marked(method, "__override__")


def no_type_check(target: object) -> object:
    return _marked(target, "__no_type_check__")


def dataclass_transform(**options: object) -> object:
    return lambda target: _marked(target, "__dataclass_transform__", options)
