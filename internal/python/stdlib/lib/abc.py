"""Abstract base classes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def abstractmethod(function: Any) -> Any:
    function.__isabstractmethod__ = True
    return function


def abstractclassmethod(function: Any) -> Any:
    return classmethod(abstractmethod(function))


def abstractstaticmethod(function: Any) -> Any:
    return staticmethod(abstractmethod(function))


class abstractproperty(property):
    __isabstractmethod__ = True


def update_abstractmethods(cls: Any) -> Any:
    """Work out again which methods of a class are abstract."""
    if issubclass(type(cls), ABCMeta):
        names = [name for name, member in vars(cls).items() if getattr(member, "__isabstractmethod__", False)]
        for base in cls.__bases__:
            for name in getattr(base, "__abstractmethods__", ()):
                if getattr(getattr(cls, name, None), "__isabstractmethod__", False):
                    names.append(name)
        cls.__abstractmethods__ = frozenset(names)
    return cls


class ABCMeta(type):
    """The metaclass of abstract base classes.

    Its checks keep no cache: they only read, so isinstance() in compiled code has no effect to replay.
    """

    _abc_registry = tuple[type, ...]()

    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **keywords: Any) -> Any:
        cls = super().__new__(mcls, name, bases, namespace, **keywords)
        cls._abc_registry = ()
        return update_abstractmethods(cls)

    def register(cls, subclass: Any) -> Any:
        """Make a class a virtual subclass of this one, and so of its bases."""
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if cls is not subclass and issubclass(cls, subclass):
            raise RuntimeError("Refusing to create an inheritance cycle")
        for ancestor in cls.__mro__:
            if isinstance(ancestor, ABCMeta) and ancestor not in subclass.__mro__:
                ancestor._abc_registry += (subclass,)
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        claimed = instance.__class__
        return cls.__subclasscheck__(claimed) or claimed is not type(instance) and cls.__subclasscheck__(type(instance))

    def __subclasscheck__(cls, subclass: Any) -> bool:
        inherits = type.__subclasscheck__(cls, subclass)
        verdict = cls.__subclasshook__(subclass)
        if verdict is not NotImplemented:
            return verdict
        return inherits or issubclass(subclass, cls._abc_registry)


class ABC(metaclass=ABCMeta):  # noqa: B024 (only a base for others)
    __slots__ = ()
