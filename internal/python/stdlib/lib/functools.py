"""Functions that make or adapt other functions."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__")
WRAPPER_UPDATES = ("__dict__",)

_ABSENT = object()
_subscriptable: Any = classmethod(type(list[int]))


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES
) -> Any:
    """Give a wrapper the name, documentation and attributes of what it wraps."""
    for name in assigned:
        if (value := getattr(wrapped, name, _ABSENT)) is not _ABSENT:
            setattr(wrapper, name, value)
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES) -> Any:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def reduce(function: Callable[[Any, Any], Any], iterable: Iterable[Any], initial: Any = _ABSENT, /) -> Any:
    result = initial
    for item in iterable:
        result = item if result is _ABSENT else function(result, item)
    if result is _ABSENT:
        raise TypeError("reduce() of empty iterable with no initial value")
    return result


class partial:
    """A function with some of its arguments given."""

    __slots__ = ("__dict__", "__weakref__", "args", "func", "keywords")
    __class_getitem__ = _subscriptable
    func: Callable[..., Any]
    args: tuple[Any, ...]
    keywords: dict[str, Any]

    def __new__(cls, func: Any, /, *args: Any, **keywords: Any) -> Any:
        if type(func) is partial and not vars(func):
            func, args, keywords = func.func, func.args + args, func.keywords | keywords
        if not callable(func):
            raise TypeError("the first argument must be callable")
        self = object.__new__(cls)
        self.func, self.args, self.keywords = func, args, keywords
        return self

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.func(*self.args, *args, **(self.keywords | keywords))

    def __repr__(self) -> str:
        shown = [repr(self.func), *map(repr, self.args), *(f"{k}={v!r}" for k, v in self.keywords.items())]
        return f"{type(self).__module__}.{type(self).__qualname__}({', '.join(shown)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.func,), (self.func, self.args, self.keywords, vars(self) or None)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.func, self.args, keywords, attributes = state
        self.keywords = keywords or {}
        vars(self).update(attributes or {})


class partialmethod:
    """A method with some of its arguments given."""

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        self.func, self.args, self.keywords = func, args, keywords

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        def method(receiver: Any, /, *args: Any, **keywords: Any) -> Any:
            return self.func(receiver, *self.args, *args, **(self.keywords | keywords))

        bound = self.func.__get__(instance, owner) if hasattr(self.func, "__get__") else self.func
        if bound is self.func:
            return method.__get__(instance, owner)
        return partial(bound, *self.args, **self.keywords)


class cached_property:
    """A property that is computed once, and then lives in the instance."""

    __class_getitem__ = _subscriptable

    def __init__(self, func: Callable[[Any], Any]) -> None:
        self.func = func
        self.attrname = getattr(func, "__name__", "")
        self.__doc__ = func.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        stored = vars(instance)
        if self.attrname not in stored:
            stored[self.attrname] = self.func(instance)
        return stored[self.attrname]


CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize")


def _memoize(function: Callable[..., Any], maxsize: int | None, typed: bool) -> Any:
    results: dict[Any, Any] = {}  # from the least recently used to the most
    counts = {"hits": 0, "misses": 0}

    def cached(*args: Any, **keywords: Any) -> Any:
        key = (*args, _ABSENT, *keywords.items()) if keywords else args
        if typed or (len(key) == 1 and type(key[0]) is int):
            key += (_ABSENT, *map(type, args), *map(type, keywords.values()))
        result = results.get(key, _ABSENT) if maxsize is None else results.pop(key, _ABSENT)
        counts["misses" if result is _ABSENT else "hits"] += 1
        if result is _ABSENT:
            result = function(*args, **keywords)
        elif maxsize is None:
            return result
        results[key] = result
        if maxsize is not None and len(results) > maxsize:
            del results[next(iter(results))]
        return result

    def clear() -> None:
        results.clear()
        counts.update(hits=0, misses=0)

    wrapper = update_wrapper(cached, function)
    wrapper.cache_info = lambda: CacheInfo(counts["hits"], counts["misses"], maxsize, len(results))
    wrapper.cache_parameters = lambda: {"maxsize": maxsize, "typed": typed}
    wrapper.cache_clear = clear
    return wrapper


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    """Remember a function's most recently used results."""
    if callable(maxsize):
        return _memoize(maxsize, 128, typed)
    if maxsize is not None and not isinstance(maxsize, int):
        raise TypeError("Expected first argument to be an integer, a callable, or None")
    return lambda function: _memoize(function, maxsize and max(maxsize, 0), typed)


def cache(user_function: Callable[..., Any], /) -> Any:
    return _memoize(user_function, None, False)


def _derived_order(known: str, wanted: str) -> Any:
    same_direction, same_strictness = known[2] == wanted[2], known[3] == wanted[3]

    def compare(self: Any, other: Any) -> Any:
        holds = getattr(type(self), known)(self, other)
        if holds is NotImplemented:
            return holds
        if (same_direction or same_strictness) and self == other:
            return wanted[3] == "e"
        return bool(holds) == same_direction

    compare.__name__ = wanted
    return compare


def total_ordering(cls: type) -> type:
    """Complete a class's comparisons from __eq__ and one of the others."""
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    known = [name for name in names if getattr(cls, name) is not getattr(object, name)]
    if not known:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in names:
        if name not in known:
            setattr(cls, name, _derived_order(known[0], name))
    return cls


def cmp_to_key(mycmp: Callable[[Any, Any], int]) -> type:
    @total_ordering
    class Key:
        def __init__(self, obj: Any) -> None:
            self.obj = obj

        def __lt__(self, other: Any) -> bool:
            return mycmp(self.obj, other.obj) < 0

        def __eq__(self, other: Any) -> bool:
            return mycmp(self.obj, other.obj) == 0

    return Key


def _most_specific(cls: type, candidates: Iterable[type]) -> type:
    matches = [candidate for candidate in candidates if issubclass(cls, candidate)]
    narrowest = [a for a in matches if not any(b is not a and issubclass(b, a) for b in matches)]
    return next((base for base in cls.__mro__ if base in narrowest), (narrowest or matches)[0])


def singledispatch(func: Callable[..., Any]) -> Any:
    """Choose among a function's implementations by the class of its first argument."""
    registry: dict[type, Any] = {object: func}

    def dispatch(cls: type) -> Any:
        return registry.get(cls) or registry[_most_specific(cls, registry)]

    def register(cls: Any, func: Any = None) -> Any:
        if not isinstance(cls, type) and not hasattr(cls, "__args__"):
            from typing import get_type_hints

            return register(next(iter(get_type_hints(getattr(cls, "__func__", cls)).values())), cls)
        if func is None:
            return partial(register, cls)
        registry.update(dict.fromkeys(getattr(cls, "__args__", (cls,)), func))
        return func

    def dispatcher(first: Any, /, *args: Any, **keywords: Any) -> Any:
        return dispatch(first.__class__)(first, *args, **keywords)

    vars(update_wrapper(dispatcher, func)).update(register=register, dispatch=dispatch, registry=registry)
    return dispatcher


class singledispatchmethod:
    def __init__(self, func: Any) -> None:
        self.func = func
        self.dispatcher = singledispatch(func)
        self.register = self.dispatcher.register

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        def method(*args: Any, **keywords: Any) -> Any:
            return self.dispatcher.dispatch(args[0].__class__).__get__(instance, owner)(*args, **keywords)

        return update_wrapper(method, self.func)
