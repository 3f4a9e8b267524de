"""Stand-ins for what a package may import in passing, but cannot use here."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

STANDARD = "Magneto's standard library does not include it"


class UnavailableError(NotImplementedError, ImportError):
    """A failed import that was put off until use, so a fallback for either error takes over."""

    __module__ = "builtins"


class Placeholder(type):
    """A class, so that it can be a base or an annotation. Calling it or a subclass of it fails."""

    _name: str
    _reason: str

    def __call__(cls, *args: Any, **keywords: Any) -> NoReturn:
        raise UnavailableError(f"{cls._name} is not available: {cls._reason}")

    def __getattr__(cls, name: str) -> Any:
        return placeholders(cls._name, cls._reason)(name)

    def __getitem__(cls, arguments: object) -> Any:
        return cls


def placeholders(owner: str, reason: str = STANDARD) -> Callable[[str], Any]:
    """Return the __getattr__ of a module whose names all exist, and all fail when they are used."""

    def find(name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(f"module {owner!r} has no attribute {name!r}")
        is_error = name.lower().endswith(("error", "exception", "timeout"))  # it may stand in an except clause
        return Placeholder(name, (Exception,) if is_error else (), {"_name": f"{owner}.{name}", "_reason": reason})

    return find
