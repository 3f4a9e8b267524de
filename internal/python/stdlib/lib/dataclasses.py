"""Classes whose methods are derived from their annotated fields."""

from __future__ import annotations

import sys
from _thread import get_ident

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_FIELDS = "__dataclass_fields__"
_MappingProxy: Any = type(vars(type))


class FrozenInstanceError(AttributeError):
    pass


class _Marker:
    def __init__(self, text: str) -> None:
        self.name = text

    def __repr__(self) -> str:
        return self.name


MISSING: Any = _Marker("MISSING")
KW_ONLY = _Marker("KW_ONLY")
_FROM_FACTORY = _Marker("<factory>")
_FIELD, _FIELD_CLASSVAR, _FIELD_INITVAR = _Marker("_FIELD"), _Marker("_FIELD_CLASSVAR"), _Marker("_FIELD_INITVAR")


class InitVar:
    """Marks a parameter of __init__ that is passed to __post_init__ and not stored."""

    def __init__(self, type: Any) -> None:
        self.type = type

    def __class_getitem__(cls, type: Any) -> InitVar:
        return cls(type)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"


class Field:
    """One field of a dataclass."""

    __class_getitem__: Any = classmethod(type(list[int]))
    name: str
    type: Any
    default: Any
    default_factory: Any
    init: bool
    repr: bool
    hash: bool | None
    compare: bool
    kw_only: Any
    _field_type: _Marker

    def __init__(self, **options: Any) -> None:
        vars(self).update(name=None, type=None, **options)

    def __repr__(self) -> str:
        return f"Field({','.join(f'{key}={value!r}' for key, value in vars(self).items())})"

    def __set_name__(self, owner: Any, name: str) -> None:
        if hasattr(type(self.default), "__set_name__"):
            self.default.__set_name__(owner, name)

    def _has_default(self) -> bool:
        return self.default is not MISSING or self.default_factory is not MISSING


def field(
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: bool | None = None,
    compare: bool = True,
    metadata: Any = None,
    kw_only: Any = MISSING,
) -> Field:
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(
        default=default,
        default_factory=default_factory,
        init=init,
        repr=repr,
        hash=hash,
        compare=compare,
        metadata=_MappingProxy({} if metadata is None else metadata),
        kw_only=kw_only,
    )


class _Options:
    """The arguments of @dataclass."""

    init = repr = eq = match_args = True
    order = unsafe_hash = frozen = kw_only = slots = weakref_slot = False

    def __init__(self, given: dict[str, bool]) -> None:
        for name in given:
            if not isinstance(getattr(_Options, name, None), bool):
                raise TypeError(f"dataclass() got an unexpected keyword argument {name!r}")
        vars(self).update(given)


def _role(hint: Any) -> _Marker:
    """Tell what an annotation declares. A postponed one is known by its spelling."""
    if isinstance(hint, str):
        name = hint.partition("[")[0].rpartition(".")[2].strip()
    elif isinstance(hint, InitVar) or hint is InitVar:
        name = "InitVar"
    else:
        form = getattr(hint, "__origin__", hint)
        name = "KW_ONLY" if hint is KW_ONLY else "" if isinstance(form, type) else getattr(form, "_name", "")
    return {"ClassVar": _FIELD_CLASSVAR, "InitVar": _FIELD_INITVAR, "KW_ONLY": KW_ONLY}.get(name, _FIELD)


def _declare(cls: type, name: str, hint: Any, kw_only: bool) -> Field:
    value = getattr(cls, name, MISSING)
    if type(value).__name__ == "member_descriptor":
        value = MISSING
    spec = value if isinstance(value, Field) else field(default=value)
    spec.name, spec.type = name, hint
    if spec.kw_only is MISSING:
        spec.kw_only = kw_only
    spec._field_type = _role(hint)
    if spec._field_type is not _FIELD and spec.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if spec._field_type is _FIELD and type(spec.default).__hash__ is None:
        raise ValueError(f"mutable default {type(spec.default)} for field {name} is not allowed: use default_factory")
    if spec is value and spec.default is MISSING:
        delattr(cls, name)
    elif spec is value:
        setattr(cls, name, spec.default)
    return spec


def _collect(cls: type, options: _Options) -> dict[str, Field]:
    specs: dict[str, Field] = {}
    for base in cls.__mro__[:0:-1]:
        if (inherited := vars(base).get(_FIELDS)) is not None:
            if vars(base)["__dataclass_params__"].frozen != options.frozen:
                kinds = ("frozen", "non-frozen") if options.frozen else ("non-frozen", "frozen")
                raise TypeError(f"cannot inherit {kinds[0]} dataclass from a {kinds[1]} one")
            specs |= inherited
    kw_only = options.kw_only
    for name, hint in vars(cls).get("__annotations__", {}).items():
        if _role(hint) is KW_ONLY:
            kw_only = True
        else:
            specs[name] = _declare(cls, name, hint, kw_only)
    for name, value in vars(cls).items():
        if isinstance(value, Field):
            raise TypeError(f"{name!r} is a field but has no type annotation")
    return specs


def _check_order(positional: list[Field]) -> None:
    for before, after in zip(positional, positional[1:], strict=False):
        if before._has_default() and not after._has_default():
            raise TypeError(f"non-default argument {after.name!r} follows default argument {before.name!r}")


def _initial_value(spec: Field) -> str:
    made = f"__specs__[{spec.name!r}].default_factory()"
    if spec.default_factory is not MISSING:
        return f"{made} if {spec.name} is __factory__ else {spec.name}" if spec.init else made
    return spec.name if spec.init else f"__specs__[{spec.name!r}].default"


def _is_stored(spec: Field, options: _Options) -> bool:
    """Tell whether __init__ sets a field. A plain default is otherwise found on the class."""
    return spec.init or spec.default_factory is not MISSING or options.slots and spec.default is not MISSING


def _parameter(spec: Field) -> str:
    if spec.default_factory is not MISSING:
        return f"{spec.name}=__factory__"
    return spec.name if spec.default is MISSING else f"{spec.name}=__specs__[{spec.name!r}].default"


def _make_init(cls: type, specs: dict[str, Field], options: _Options) -> Any:
    """Compile __init__, so that it has a real signature and runs as fast as one written out."""
    given = [spec for spec in specs.values() if spec.init and spec._field_type is not _FIELD_CLASSVAR]
    positional = [spec for spec in given if not spec.kw_only]
    _check_order(positional)
    this = "__dataclass_self__" if "self" in specs else "self"
    named = [_parameter(spec) for spec in given if spec.kw_only]
    parameters = [this, *map(_parameter, positional), *(["*", *named] if named else [])]

    store = "__store__({0}, {1!r}, {2})" if options.frozen else "{0}.{1} = {2}"
    stored = [spec for spec in fields(cls) if _is_stored(spec, options)]
    body = [store.format(this, spec.name, _initial_value(spec)) for spec in stored]
    if hasattr(cls, "__post_init__"):
        extras = ", ".join(spec.name for spec in given if spec._field_type is _FIELD_INITVAR)
        body.append(f"{this}.__post_init__({extras})")

    source = f"""def make(__specs__, __factory__, __store__):
        def __init__({", ".join(parameters)}): {"; ".join(body) or "pass"}
        return __init__"""
    scope: dict[str, Any] = {}
    exec(source, getattr(sys.modules.get(cls.__module__), "__dict__", {}), scope)
    init = scope["make"](specs, _FROM_FACTORY, object.__setattr__)
    init.__annotations__ = {spec.name: spec.type for spec in given} | {"return": None}
    return init


def _make_repr(names: list[str]) -> Callable[[Any], str]:
    showing: set[tuple[int, int]] = set()

    def __repr__(self: Any) -> str:
        key = id(self), get_ident()
        if key in showing:
            return "..."
        showing.add(key)
        try:
            return f"{type(self).__qualname__}({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"
        finally:
            showing.discard(key)

    return __repr__


def _values(instance: Any, names: list[str]) -> tuple[Any, ...]:
    return tuple([getattr(instance, name) for name in names])


def _make_comparison(method: str, names: list[str]) -> Callable[[Any, Any], Any]:
    compare_tuples = getattr(tuple, method)

    def compare(self: Any, other: Any) -> Any:
        if other.__class__ is not self.__class__:
            return NotImplemented
        return compare_tuples(_values(self, names), _values(other, names))

    return compare


def _make_frozen(cls: type) -> dict[str, Any]:
    def guard(self: Any, verb: str, name: str) -> None:
        if _FIELDS in vars(type(self)) or name in getattr(cls, _FIELDS):
            raise FrozenInstanceError(f"cannot {verb} field {name!r}")

    def __setattr__(self: Any, name: str, value: Any) -> None:
        guard(self, "assign to", name)
        object.__setattr__(self, name, value)

    def __delattr__(self: Any, name: str) -> None:
        guard(self, "delete", name)
        object.__delattr__(self, name)

    return {"__setattr__": __setattr__, "__delattr__": __delattr__}


def _set_hash(cls: Any, options: _Options, explicit: bool) -> None:
    if options.unsafe_hash and explicit:
        raise TypeError(f"Cannot overwrite attribute __hash__ in class {cls.__name__}")
    if explicit or not (options.unsafe_hash or options.eq):
        return
    names = [spec.name for spec in fields(cls) if (spec.compare if spec.hash is None else spec.hash)]
    cls.__hash__ = (lambda self: hash(_values(self, names))) if options.frozen or options.unsafe_hash else None


def _install(cls: type, methods: dict[str, Any], *, exclusive: bool) -> None:
    for name, method in methods.items():
        if name not in vars(cls):
            method.__name__, method.__qualname__ = name, f"{cls.__qualname__}.{name}"
            setattr(cls, name, method)
        elif exclusive:
            raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}")


def _restore_slots(self: Any, state: Any) -> None:
    for part in state if isinstance(state, tuple) else (state,):
        for name, value in (part or {}).items():
            object.__setattr__(self, name, value)


def _with_slots(cls: Any, weakref: bool) -> Any:
    if "__slots__" in vars(cls):
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    names = [spec.name for spec in fields(cls)]
    inherited = [name for base in cls.__mro__ for name in vars(base).get("__slots__", ())]
    members = {name: value for name, value in vars(cls).items() if name not in (*names, "__dict__", "__weakref__")}
    members["__slots__"] = tuple(name for name in names if name not in inherited) + ("__weakref__",) * weakref
    members["__qualname__"] = cls.__qualname__
    members.setdefault("__setstate__", _restore_slots)
    return type(cls)(cls.__name__, cls.__bases__, members)


def _process(cls: Any, options: _Options) -> Any:
    if options.order and not options.eq:
        raise ValueError("eq must be true if order is true")
    explicit_hash = vars(cls).get("__hash__") is not None or "__hash__" in vars(cls) and "__eq__" not in vars(cls)
    specs = _collect(cls, options)
    cls.__dataclass_fields__, cls.__dataclass_params__ = specs, options

    compared = [spec.name for spec in fields(cls) if spec.compare]
    methods: dict[str, Any] = {"__replace__": lambda self, /, **changes: replace(self, **changes)}
    if options.init:
        methods["__init__"] = _make_init(cls, specs, options)
    if options.repr:
        methods["__repr__"] = _make_repr([spec.name for spec in fields(cls) if spec.repr])
    if options.eq:
        methods["__eq__"] = _make_comparison("__eq__", compared)
    _install(cls, methods, exclusive=False)
    if options.order:
        order = {name: _make_comparison(name, compared) for name in ("__lt__", "__le__", "__gt__", "__ge__")}
        _install(cls, order, exclusive=True)
    if options.frozen:
        _install(cls, _make_frozen(cls), exclusive=True)
    _set_hash(cls, options, explicit_hash)

    if options.match_args and "__match_args__" not in vars(cls):
        matched = (spec for spec in specs.values() if spec.init and spec._field_type is not _FIELD_CLASSVAR)
        type.__setattr__(cls, "__match_args__", tuple(spec.name for spec in matched if not spec.kw_only))
    if hasattr(cls, "__abstractmethods__"):
        sys.modules["abc"].update_abstractmethods(cls)
    return _with_slots(cls, options.weakref_slot) if options.slots else cls


def dataclass(cls: Any = None, /, **options: bool) -> Any:
    """Give a class an __init__, a __repr__ and comparisons that follow its fields."""
    checked = _Options(options)
    return (lambda cls: _process(cls, checked)) if cls is None else _process(cls, checked)


def make_dataclass(
    cls_name: str,
    fields: Any,
    *,
    bases: tuple[Any, ...] = (),
    namespace: Any = None,
    module: str | None = None,
    **options: bool,
) -> Any:
    from keyword import iskeyword
    from types import new_class

    members = {"__module__": module or sys._getframe(1).f_globals.get("__name__"), **(namespace or {})}
    hints = members["__annotations__"] = {}
    for item in fields:
        name, hint, *spec = (item, "typing.Any") if isinstance(item, str) else item
        if iskeyword(name):
            raise TypeError(f"Field names must not be keywords: {name!r}")
        if not name.isidentifier():
            raise TypeError(f"Field names must be valid identifiers: {name!r}")
        if name in hints:
            raise TypeError(f"Field name duplicated: {name!r}")
        hints[name] = hint
        if spec:
            members[name] = spec[0]
    return dataclass(new_class(cls_name, bases, {}, lambda space: space.update(members)), **options)


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    specs = getattr(class_or_instance, _FIELDS, None)
    if specs is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([spec for spec in specs.values() if spec._field_type is _FIELD])


def is_dataclass(obj: Any) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), _FIELDS)


def _require_instance(obj: Any, function: str) -> None:
    if not hasattr(type(obj), _FIELDS):
        raise TypeError(f"{function}() should be called on dataclass instances")


def _convert(value: Any, record: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    kind = type(value)
    if hasattr(kind, _FIELDS):
        return record([(spec.name, _convert(getattr(value, spec.name), record)) for spec in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_convert(item, record) for item in value]
        return kind(*items) if hasattr(kind, "_fields") else kind(items)
    if isinstance(value, dict):
        pairs = {_convert(key, record): _convert(item, record) for key, item in value.items()}
        return kind(value.default_factory, pairs) if hasattr(value, "default_factory") else kind(pairs)
    from copy import deepcopy

    return deepcopy(value)


def asdict(obj: Any, *, dict_factory: Callable[[Any], Any] = dict) -> Any:
    _require_instance(obj, "asdict")
    return _convert(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Callable[[Any], Any] = tuple) -> Any:
    _require_instance(obj, "astuple")
    return _convert(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: Any, /, **changes: Any) -> Any:
    _require_instance(obj, "replace")
    for name, spec in getattr(obj, _FIELDS).items():
        if name in changes and not spec.init:
            raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        if name in changes or not spec.init or spec._field_type is _FIELD_CLASSVAR:
            continue
        if spec._field_type is _FIELD_INITVAR and spec.default is MISSING:
            raise TypeError(f"InitVar {name!r} must be specified with replace()")
        changes[name] = getattr(obj, name)
    return obj.__class__(**changes)
