"""List, Dict, Callable and the other old names of generic classes."""

from __future__ import annotations

from typing import Any

from ._forms import Alias, Concatenate, Form, as_hint, base_entries, get_origin

# The class behind each name, where that is not the class of the same name in collections.abc.
_ORIGINS = {
    "List": "builtins.list",
    "Dict": "builtins.dict",
    "Set": "builtins.set",
    "FrozenSet": "builtins.frozenset",
    "Tuple": "builtins.tuple",
    "Type": "builtins.type",
    "AbstractSet": "collections.abc.Set",
    "ChainMap": "collections.ChainMap",
    "Counter": "collections.Counter",
    "DefaultDict": "collections.defaultdict",
    "Deque": "collections.deque",
    "OrderedDict": "collections.OrderedDict",
    "ContextManager": "contextlib.AbstractContextManager",
    "AsyncContextManager": "contextlib.AbstractAsyncContextManager",
    "Match": "re.Match",
    "Pattern": "re.Pattern",
}


class ClassName(Form):
    """Stands for a class, which is imported when it is first needed."""

    @property
    def __origin__(self) -> Any:
        module, _, name = _ORIGINS.get(self._name, f"collections.abc.{self._name}").rpartition(".")
        return getattr(__import__(module, fromlist=[name]), name)

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        if self.__origin__.__module__ == "builtins":
            raise TypeError(f"Type {self._name} cannot be instantiated; use {self.__origin__.__name__}() instead")
        return self.__origin__(*args, **keywords)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return base_entries(self, bases)

    def __instancecheck__(self, instance: Any) -> bool:
        return isinstance(instance, self.__origin__)

    def __subclasscheck__(self, cls: Any) -> bool:
        return issubclass(cls.__origin__ if isinstance(cls, ClassName) else cls, self.__origin__)


class CallableAlias(Alias):
    """Keeps the parameters and the result in one flat tuple."""

    def _written(self) -> tuple[Any, ...]:
        *parameters, result = self.__args__
        if len(parameters) == 1 and _is_whole_list(parameters[0]):
            return self.__args__
        return parameters, result


def _is_whole_list(hint: Any) -> bool:
    return hint is ... or type(hint).__name__ == "ParamSpec" or get_origin(hint) is Concatenate


def _subscript(form: Any, arguments: tuple[Any, ...]) -> Any:
    return Alias(form, form.__origin__, tuple(map(as_hint, arguments)))


def _subscript_callable(form: Any, arguments: tuple[Any, ...]) -> Any:
    if len(arguments) != 2:
        raise TypeError("Callable must be used as Callable[[arg, ...], result].")
    parameters, result = arguments
    flat = (*parameters, result) if isinstance(parameters, (list, tuple)) else arguments
    return CallableAlias(form, form.__origin__, tuple(map(as_hint, flat)))


def __getattr__(name: str) -> Any:
    if not name[0].isupper():
        raise AttributeError(name)
    globals()[name] = form = ClassName(name, _subscript_callable if name == "Callable" else _subscript)
    return form
