"""Objects as bytes, and back. Reading a pickle can run any code, so read only what you trust."""

from __future__ import annotations

import _pickle
import copyreg
import sys
from _pickle import PickleError as PickleError
from _pickle import PicklingError as PicklingError
from _pickle import UnpicklingError as UnpicklingError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_native: Any = _pickle

HIGHEST_PROTOCOL: int = _native.HIGHEST_PROTOCOL
DEFAULT_PROTOCOL = 4

# Protocol 2 is also Python 2's, and uses its names.
_OLD_MODULES = {"builtins": "__builtin__", "copyreg": "copy_reg"}
_NEW_MODULES = {old: new for new, old in _OLD_MODULES.items()}
_NEW_NAMES = {"xrange": "range", "unicode": "str", "long": "int"}

# The builtins that are pickled as a call of their class.
_ARGUMENTS: dict[type, Any] = {
    set: lambda items: (list(items),),
    frozenset: lambda items: (list(items),),
    bytearray: lambda data: (bytes(data),),
    complex: lambda z: (z.real, z.imag),
    range: lambda span: (span.start, span.stop, span.step),
    slice: lambda span: (span.start, span.stop, span.step),
}
_SINGLETONS = {type(value): value for value in (None, Ellipsis, NotImplemented)}
_FUNCTION_TYPES = (type(lambda: None), type(len))


def _find(module: str, name: str) -> Any:
    if (module, name) == ("_codecs", "encode"):
        return str.encode  # how protocol 2 spells bytes
    __import__(module)
    found = sys.modules[module]
    for part in name.split("."):
        found = getattr(found, part)
    return found


class Pickler:
    """Writes objects to a file. A subclass may define persistent_id, reducer_override and dispatch_table."""

    def __init__(self, file: Any, protocol: int | None = None, *, fix_imports: bool = True) -> None:
        protocol = DEFAULT_PROTOCOL if protocol is None else protocol
        if protocol > HIGHEST_PROTOCOL:
            raise ValueError(f"pickle protocol must be <= {HIGHEST_PROTOCOL}")
        self._file = file
        self._protocol = HIGHEST_PROTOCOL if protocol < 0 else protocol
        self._modules = _OLD_MODULES if fix_imports and self._protocol < 3 else {}

    def dump(self, obj: object) -> None:
        self._file.write(self._encode(obj))

    def clear_memo(self) -> None:
        """Each dump starts afresh already."""

    def _encode(self, obj: object) -> bytes:
        return _native.encode(self, obj, self._protocol, getattr(self, "persistent_id", None))

    def _reduce(self, obj: Any) -> Any:
        override = getattr(self, "reducer_override", None)
        if override is not None and (reduced := override(obj)) is not NotImplemented:
            return reduced
        kind = type(obj)
        if reducer := getattr(self, "dispatch_table", copyreg.dispatch_table).get(kind):
            return reducer(obj)
        if kind in _ARGUMENTS:
            return kind, _ARGUMENTS[kind](obj)
        if kind in _SINGLETONS:
            return repr(obj)
        if isinstance(obj, type):
            return (type, (_SINGLETONS[obj],)) if obj in _SINGLETONS else obj.__qualname__
        owner = getattr(obj, "__self__", None)
        if hasattr(obj, "__func__") or kind is type(len) and owner is not None and not isinstance(owner, type(sys)):
            return getattr, (owner, obj.__name__)
        return obj.__qualname__ if kind in _FUNCTION_TYPES else obj.__reduce_ex__(self._protocol)

    def _describe(self, obj: object) -> tuple[Any, ...]:
        """What the native half writes for an object that has no opcode of its own."""
        reduced = self._reduce(obj)
        if isinstance(reduced, str):
            return self._locate(obj, reduced)
        if not isinstance(reduced, tuple) or not 2 <= len(reduced) <= 5:
            raise PicklingError("__reduce__ must return a string, or a tuple of 2 to 5 elements")
        function, args, state, items, pairs = (*reduced, None, None, None)[:5]
        if not callable(function) or not isinstance(args, tuple):
            raise PicklingError("the tuple returned by __reduce__ must start with a callable and a tuple")
        is_new = self._protocol >= 2 and getattr(function, "__name__", "") == "__newobj__"
        if is_new:
            function, args = args[0], args[1:]
        flat = tuple(part for pair in pairs or () for part in pair)
        return function, tuple(args), is_new, state, tuple(items or ()), flat

    def _locate(self, obj: object, name: str) -> tuple[str, str]:
        module = getattr(obj, "__module__", None) or "builtins"
        try:
            found = _find(module, name)
        except (ImportError, AttributeError):
            raise PicklingError(f"Can't pickle {obj!r}: it's not found as {module}.{name}") from None
        if found is not obj:
            raise PicklingError(f"Can't pickle {obj!r}: it's not the same object as {module}.{name}")
        return self._modules.get(module, module), name


class Unpickler:
    """Reads objects from a file. A subclass may define find_class and persistent_load."""

    def __init__(self, file: Any, *, fix_imports: bool = True, encoding: str = "ASCII", errors: str = "strict") -> None:
        self._file, self._encoding, self._errors = file, encoding, errors

    def load(self) -> Any:
        return _native.decode(self, self._file)

    def find_class(self, module: str, name: str) -> Any:
        if module == "__builtin__":
            name = _NEW_NAMES.get(name, name)
        return _find(_NEW_MODULES.get(module, module), name)

    def persistent_load(self, pid: Any) -> Any:
        raise UnpicklingError("the pickle has a persistent id, but no persistent_load function was specified")

    def _old_string(self, data: bytes) -> str | bytes:
        return data if self._encoding == "bytes" else data.decode(self._encoding, self._errors)

    def _call_bare(self, function: Any, argument: Any) -> Any:
        raise UnpicklingError(f"the arguments in a pickle must be a tuple, not {type(argument).__name__}")

    def _new(self, cls: Any, args: tuple[Any, ...], keywords: dict[str, Any] | None = None) -> Any:
        if not isinstance(cls, type):
            raise UnpicklingError(f"NEWOBJ class argument must be a type, not {type(cls).__name__}")
        new: Any = cls.__new__
        return new(cls, *args, **(keywords or {}))

    def _set_state(self, obj: Any, state: Any) -> None:
        if hasattr(obj, "__setstate__"):
            obj.__setstate__(state)
            return
        attributes, slots = state if isinstance(state, tuple) and len(state) == 2 else (state, None)
        if attributes:
            obj.__dict__.update(attributes)
        for name, value in (slots or {}).items():
            setattr(obj, name, value)


def dump(obj: object, file: Any, protocol: int | None = None, *, fix_imports: bool = True) -> None:
    Pickler(file, protocol, fix_imports=fix_imports).dump(obj)


def dumps(obj: object, protocol: int | None = None, *, fix_imports: bool = True) -> bytes:
    return Pickler(None, protocol, fix_imports=fix_imports)._encode(obj)


def load(file: Any, **options: Any) -> Any:
    return Unpickler(file, **options).load()


def loads(data: bytes, /, **options: Any) -> Any:
    return Unpickler(memoryview(data), **options).load()
