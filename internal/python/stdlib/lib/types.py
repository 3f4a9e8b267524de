"""Names for the interpreter's own types, and small helpers for making classes."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncIterator, Callable, Iterator
    from typing import Any


def _generator() -> Iterator[None]:
    yield


async def _coroutine() -> None:
    pass


async def _async_generator() -> AsyncIterator[None]:
    yield


class _Slotted:
    __slots__ = ("member",)

    def method(self) -> Any:
        return lambda: self


def _traceback() -> Any:
    try:
        raise ValueError
    except ValueError as error:
        return error.__traceback__


_unstarted = _coroutine()
_unstarted.close()

NoneType = type(None)
EllipsisType = type(...)
NotImplementedType = type(NotImplemented)
FunctionType = LambdaType = type(_generator)
CodeType = type(_generator.__code__)
CellType = type(_Slotted().method().__closure__[0])
MethodType = type(_Slotted().method)
BuiltinFunctionType = BuiltinMethodType = type(len)
MethodWrapperType = type(object().__str__)
WrapperDescriptorType = type(object.__init__)
MethodDescriptorType = ClassMethodDescriptorType = type(str.join)
GetSetDescriptorType = type(vars(FunctionType)["__code__"])
MemberDescriptorType = type(vars(_Slotted)["member"])
GeneratorType = type(_generator())
CoroutineType = type(_unstarted)
AsyncGeneratorType = type(_async_generator())
ModuleType = type(sys)
MappingProxyType = type(vars(type))
GenericAlias = type(list[int])
UnionType = type(int | str)
TracebackType = type(_traceback())
FrameType = type(_traceback().tb_frame)


class SimpleNamespace:
    """An object that only holds attributes."""

    def __init__(self, attributes: Any = (), /, **named: Any) -> None:
        vars(self).update(attributes, **named)

    def __repr__(self) -> str:
        name = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        shown = (f"{key}={'namespace(...)' if value is self else repr(value)}" for key, value in vars(self).items())
        return f"{name}({', '.join(shown)})"

    def __eq__(self, other: object) -> Any:
        return vars(self) == vars(other) if isinstance(other, SimpleNamespace) else NotImplemented

    def __replace__(self, /, **changes: Any) -> Any:
        return type(self)(**vars(self) | changes)


def resolve_bases(bases: Any) -> tuple[Any, ...]:
    """Replace each base that is not a class with its __mro_entries__."""
    resolved: list[Any] = []
    for base in bases:
        stands_in = not isinstance(base, type) and hasattr(base, "__mro_entries__")
        resolved += base.__mro_entries__(bases) if stands_in else [base]
    return tuple(resolved)


def prepare_class(name: str, bases: Any = (), kwds: dict[str, Any] | None = None) -> tuple[Any, Any, dict[str, Any]]:
    keywords = dict(kwds or {})
    meta = keywords.pop("metaclass", type)
    for base in bases:
        if isinstance(meta, type) and issubclass(type(base), meta):
            meta = type(base)
    return meta, meta.__prepare__(name, bases, **keywords) if hasattr(meta, "__prepare__") else {}, keywords


def new_class(
    name: str, bases: Any = (), kwds: dict[str, Any] | None = None, exec_body: Callable[[Any], object] | None = None
) -> Any:
    """Do what a class statement does."""
    resolved = resolve_bases(bases)
    meta, namespace, keywords = prepare_class(name, resolved, kwds)
    if exec_body is not None:
        exec_body(namespace)
    if resolved != tuple(bases):
        namespace["__orig_bases__"] = bases
    return meta(name, resolved, namespace, **keywords)


def get_original_bases(cls: type, /) -> Any:
    return vars(cls).get("__orig_bases__", cls.__bases__)


class _AwaitableGenerator:
    def __init__(self, generator: Any) -> None:
        self._generator = generator

    def __await__(self) -> Any:
        return self._generator

    __iter__ = __await__

    def __getattr__(self, name: str) -> Any:
        return getattr(self._generator, name)


def coroutine(function: Callable[..., Any]) -> Any:
    """Let the generators that a function returns be awaited."""
    from functools import wraps

    @wraps(function)
    def start(*args: Any, **keywords: Any) -> Any:
        result = function(*args, **keywords)
        return _AwaitableGenerator(result) if isinstance(result, GeneratorType) else result

    return start
