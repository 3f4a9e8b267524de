"""Enumerations: classes with a fixed set of named instances."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MappingProxy: Any = type(vars(type))
_UNSET = object()


class auto:
    """Stands for the next value."""

    value: Any = _UNSET


class member:
    """Makes a member of something that would be a method or a nested class."""

    def __init__(self, value: Any) -> None:
        self.value = value


class nonmember(member):
    """Keeps a value from becoming a member."""


class _Namespace(dict["str", "Any"]):
    """The body of an enumeration, which sorts members from the rest as they are defined."""

    def __init__(self, owner: str, next_value: Any) -> None:
        self.private = f"_{owner}__"
        self.next_value = next_value
        self.members: dict[str, Any] = {}
        self.values_so_far: list[Any] = []

    def __setitem__(self, name: str, value: Any) -> None:
        if name in self.members:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        if name == "_generate_next_value_":
            self.next_value = value
        is_member = self._is_member(name, value)
        if isinstance(value, member):
            value = value.value
        if is_member:
            count = len(self.values_so_far)
            self.members[name] = value = self._fill(name, value)
            if len(self.values_so_far) == count:
                self.values_so_far.append(value)
        super().__setitem__(name, value)

    def _is_member(self, name: str, value: Any) -> bool:
        if isinstance(value, member):
            return not isinstance(value, nonmember)
        reserved = name.startswith("_") and name.endswith("_") and len(name) > 2 or name.startswith(self.private)
        ignored = self.get("_ignore_", ())
        if reserved or name in (ignored.replace(",", " ").split() if isinstance(ignored, str) else ignored):
            return False
        if isinstance(value, type):
            return not value.__qualname__.startswith(f"{self.get('__qualname__')}.")
        return not hasattr(value, "__get__")

    def _fill(self, name: str, value: Any) -> Any:
        """Replace auto(), alone or in a tuple."""
        if type(value) is tuple:
            return tuple(self._fill(name, item) for item in value)
        if not isinstance(value, auto):
            return value
        if value.value is _UNSET:
            value.value = self.next_value(name, 1, len(self.members), self.values_so_far.copy())
            self.values_so_far.append(value.value)
        return value.value


def _data_type(cls: type) -> Any:
    """Return the mixed-in class that stores a member's data, or object."""
    for base in cls.__mro__:
        if not isinstance(base, EnumType) and ("__new__" in vars(base) or "__dataclass_fields__" in vars(base)):
            return base
    return object


class EnumType(type):
    """The metaclass of enumerations."""

    @classmethod
    def __prepare__(mcls, name: str, bases: tuple[Any, ...], /, **keywords: Any) -> Any:
        for base in bases:
            if issubclass(type(base), EnumType) and base._member_names_:
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        return _Namespace(name, bases[-1]._generate_next_value_ if bases else None)

    def __new__(mcls, name: str, bases: tuple[type, ...], body: Any, **keywords: Any) -> Any:
        namespace = {key: value for key, value in body.items() if key not in body.members}
        namespace |= {"_member_map_": {}, "_member_names_": [], "_value2member_map_": {}}
        cls: Any = super().__new__(mcls, name, bases, namespace, **keywords)
        cls._member_type_ = _data_type(cls)
        cls._prefer_enum_methods()
        for key, value in body.members.items():
            cls._add_member(key, cls._make_member(key, value))
        return cls

    def _prefer_enum_methods(cls: Any) -> None:
        """Keep a mixed-in data type from changing how members print and pickle."""
        for name in ("__repr__", "__str__", "__format__", "__reduce_ex__"):
            if cls._member_type_ is not object and getattr(cls, name) is getattr(cls._member_type_, name):
                setattr(cls, name, getattr(cls.__bases__[-1], name))

    def _make_member(cls: Any, name: str, value: Any) -> Any:
        args = value if type(value) is tuple and cls._member_type_ is not tuple else (value,)
        made = object.__new__(cls) if cls.__new__ is object.__new__ else cls.__new__(cls, *args)
        if not hasattr(made, "_value_"):
            made._value_ = value if cls._member_type_ is object else cls._member_type_(*args)
        made._name_ = name
        if cls.__init__ is not object.__init__:
            made.__init__(*args)
        return made

    def _add_member(cls: Any, name: str, made: Any) -> None:
        original = cls._find(made._value_)
        if original is None:
            original = made
            if type(made._value_).__hash__ is not None:
                cls._value2member_map_[made._value_] = made
            if made._is_canonical_():
                cls._member_names_.append(name)
        if name not in ("name", "value"):
            setattr(cls, name, original)
        cls._member_map_[name] = original

    def _find(cls: Any, value: Any) -> Any:
        try:
            return cls._value2member_map_.get(value)
        except TypeError:
            return next((known for known in cls._member_map_.values() if known._value_ == value), None)

    def __call__(cls: Any, value: Any, *more: Any, **options: Any) -> Any:
        """Find a member by its value. A class without members makes a new enumeration."""
        if not cls._member_map_ and (more or options):
            options.setdefault("module", sys._getframe(1).f_globals.get("__name__"))
            return cls._create(value, *more, **options)
        if type(value) is cls:
            return value
        value = (value, *more) if more else value
        if (found := cls._find(value)) is None and (found := cls._missing_(value)) is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return found

    def _create(
        cls: Any, name: str, names: Any, *, module: Any, qualname: Any = None, type: Any = None, start: int = 1
    ) -> Any:
        bases = (cls,) if type is None else (type, cls)
        body = cls.__class__.__prepare__(name, bases)
        if isinstance(names, str):
            names = names.replace(",", " ").split()
        for count, item in enumerate(names.items() if hasattr(names, "items") else names):
            if isinstance(item, str):
                body[item] = cls._generate_next_value_(item, start, count, list(body.members.values()))
            else:
                body[item[0]] = item[1]
        body.update(__module__=module, __qualname__=qualname or name)
        return cls.__class__(name, bases, body)

    @property
    def __members__(cls: Any) -> Any:
        return _MappingProxy(cls._member_map_)

    def __getitem__(cls: Any, name: str) -> Any:
        return cls._member_map_[name]

    def __iter__(cls: Any) -> Iterator[Any]:
        return iter([cls._member_map_[name] for name in cls._member_names_])

    def __reversed__(cls) -> Iterator[Any]:
        return reversed(list(cls))

    def __len__(cls: Any) -> int:
        return len(cls._member_names_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: Any) -> bool:
        return isinstance(value, cls) or cls._find(value) is not None

    def __setattr__(cls: Any, name: str, value: Any) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls: Any, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)

    def __repr__(cls) -> str:
        return f"<{'flag' if issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"


EnumMeta = EnumType


class _Field:
    """The name or the value of a member. On the class, it is the member that is called so."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.stored = name, f"_{name}_"

    def __get__(self, instance: Any, owner: Any) -> Any:
        if instance is not None:
            return getattr(instance, self.stored)
        if self.name not in owner._member_map_:
            raise AttributeError(f"{owner!r} has no attribute {self.name!r}")
        return owner._member_map_[self.name]

    def __set__(self, instance: Any, value: Any) -> None:
        raise AttributeError(f"<enum 'Enum'> cannot set attribute {self.name!r}")


class Enum(metaclass=EnumType):
    name = _Field()
    value = _Field()

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    def _is_canonical_(self: Any) -> bool:
        return True

    def __repr__(self: Any) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self: Any) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __hash__(self: Any) -> int:
        return hash(self._name_)

    def __reduce_ex__(self: Any, protocol: Any) -> tuple[Any, ...]:
        return type(self), (self._value_,)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class ReprEnum(Enum):
    """An enumeration whose members print as their values."""

    def __str__(self: Any) -> str:
        return str(self._value_)

    def __format__(self: Any, spec: str) -> str:
        return format(self._value_, spec)


class IntEnum(int, ReprEnum):
    pass


class StrEnum(str, ReprEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return name.lower()


class Flag(Enum):
    """An enumeration of bits, which combine."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return 1 << max(last_values).bit_length() if last_values else start

    def _is_canonical_(self: Any) -> bool:
        return bool(isinstance(self._value_, int) and self._value_ > 0 and self._value_.bit_count() == 1)

    @classmethod
    def _all_bits_(cls: Any) -> int:
        bits = 0
        for flag in cls._member_map_.values():
            bits |= flag._value_
        return bits

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        if not isinstance(value, int):
            return None
        if value < 0:
            return cls(value & cls._all_bits_())
        unknown = value & ~cls._all_bits_()
        if unknown and not issubclass(cls, int):
            raise ValueError(f"{cls!r} invalid value {value}")
        names = [flag._name_ for flag in cls if flag._value_ & value]
        name = "|".join([*names, str(unknown)] if names and unknown else names)
        return cls._value2member_map_.setdefault(value, cls._make_member(name or None, value))

    def _combine_(self: Any, other: Any, method: str) -> Any:
        if not isinstance(other, type(self)) and not (isinstance(self, int) and isinstance(other, int)):
            return NotImplemented
        return type(self)(getattr(self._value_, method)(getattr(other, "_value_", other)))

    def __or__(self, other: Any) -> Any:
        return self._combine_(other, "__or__")

    def __and__(self, other: Any) -> Any:
        return self._combine_(other, "__and__")

    def __xor__(self, other: Any) -> Any:
        return self._combine_(other, "__xor__")

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __invert__(self: Any) -> Any:
        return type(self)(~self._value_)

    def __contains__(self: Any, other: Any) -> bool:
        return bool(other._value_ & self._value_ == other._value_)

    def __iter__(self: Any) -> Iterator[Any]:
        return (flag for flag in type(self) if flag._value_ & self._value_)

    def __len__(self: Any) -> int:
        return int(self._value_).bit_count()

    def __bool__(self: Any) -> bool:
        return bool(self._value_)

    def __repr__(self: Any) -> str:
        return f"<{type(self).__name__}: {self._value_!r}>" if self._name_ is None else super().__repr__()

    def __str__(self: Any) -> str:
        return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else super().__str__()


class IntFlag(int, ReprEnum, Flag):
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__
    __invert__ = Flag.__invert__


def unique(enumeration: Any) -> Any:
    """Refuse an enumeration that has two names for one value."""
    aliases = [f"{name} -> {known.name}" for name, known in enumeration.__members__.items() if name != known.name]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration
