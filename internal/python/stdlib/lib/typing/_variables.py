"""Type variables, type aliases and new types."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from ._forms import Form, Hint, NativeAlias, Unpack, Variable, as_hint

if TYPE_CHECKING:
    from collections.abc import Callable

NoDefault = Form("NoDefault")


class _Lazy:
    """Has attributes that the type parameter syntax computes on first use."""

    __name__: str
    _pending: dict[str, Callable[[], Any]]

    def _postpone(self, **computations: Callable[[], Any] | None) -> Any:
        self._pending = {name: compute for name, compute in computations.items() if compute}
        for name in self._pending:
            del vars(self)[name]
        return self

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("_pending", ()):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        vars(self)[name] = value = self._pending[name]()
        return value

    def __reduce__(self) -> str:
        return self.__name__


class _Parameter(_Lazy, Variable):
    def __init__(
        self,
        name: str,
        *constraints: Any,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        self.__name__ = name
        self.__constraints__ = tuple(map(as_hint, constraints))
        self.__bound__ = None if bound is None else as_hint(bound)
        self.__default__ = default
        self.__covariant__ = covariant
        self.__contravariant__ = contravariant
        self.__infer_variance__ = infer_variance

    @classmethod
    def _declared(cls, name: str, limit: Callable[[], Any] | None, default: Callable[[], Any] | None) -> Any:
        """Make the parameter `name: limit = default`, whose limit is a bound or a tuple of constraints."""
        return cls(name, infer_variance=True)._postpone(
            __bound__=limit and (lambda: None if isinstance(value := limit(), tuple) else value),
            __constraints__=limit and (lambda: value if isinstance(value := limit(), tuple) else ()),
            __default__=default,
        )

    def has_default(self) -> bool:
        return self.__default__ is not NoDefault

    def __repr__(self) -> str:
        if self.__infer_variance__ or self.variadic:
            return self.__name__
        return ("+" if self.__covariant__ else "-" if self.__contravariant__ else "~") + self.__name__


class TypeVar(_Parameter):
    """Stands for one type."""


class TypeVarTuple(_Parameter):
    """Stands for any number of types."""

    variadic = True

    def __iter__(self) -> Any:
        yield Unpack[self]


class ParamSpec(_Parameter):
    """Stands for the parameters of a function."""

    @property
    def args(self) -> ParamSpecArgs:
        return ParamSpecArgs(self)

    @property
    def kwargs(self) -> ParamSpecKwargs:
        return ParamSpecKwargs(self)


class _ParamSpecPart(Hint):
    attribute = ""

    def __init__(self, origin: ParamSpec) -> None:
        self.__origin__ = origin

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and other.__origin__ is self.__origin__

    def __hash__(self) -> int:
        return hash(self.__origin__)

    def __repr__(self) -> str:
        return f"{self.__origin__.__name__}.{self.attribute}"


class ParamSpecArgs(_ParamSpecPart):
    attribute = "args"


class ParamSpecKwargs(_ParamSpecPart):
    attribute = "kwargs"


AnyStr = TypeVar("AnyStr", bytes, str)


class TypeAliasType(_Lazy, Hint):
    """What a `type` statement makes."""

    def __init__(self, name: str, value: Any, *, type_params: tuple[Any, ...] = ()) -> None:
        self.__name__ = name
        self.__value__ = value
        self.__type_params__ = type_params

    @classmethod
    def _declared(cls, name: str, parameters: tuple[Any, ...], value: Callable[[], Any]) -> Any:
        return cls(name, None, type_params=parameters)._postpone(__value__=value)

    def __getitem__(self, item: Any) -> Any:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return NativeAlias(self, item)

    def __repr__(self) -> str:
        return self.__name__


class NewType(Hint):
    """A distinct name for a type. Calling it returns its argument."""

    def __init__(self, name: str, tp: Any) -> None:
        self.__name__ = self.__qualname__ = name
        self.__module__ = sys._getframe(1).f_globals.get("__name__", "__main__")
        self.__supertype__ = tp

    def __call__(self, value: Any, /) -> Any:
        return value

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__name__}"

    def __reduce__(self) -> str:
        return self.__name__
