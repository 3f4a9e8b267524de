"""Loading TorchScript, and the marks and queries that libraries use. Magneto runs their code as plain Python."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def is_scripting() -> bool:
    return False


def is_tracing() -> bool:
    return False


def annotate(the_type: object, the_value: Any) -> Any:
    return the_value


def Attribute(value: Any, type: object) -> Any:
    return value


def _mark(obj: Any = None, *args: object, **options: object) -> Any:
    """A decorator, with or without arguments, that leaves its function, class or module as it is."""
    return obj if callable(obj) else _mark


script = script_if_tracing = script_method = export = ignore = unused = interface = _overload = _overload_method = _mark
_script_if_tracing = trace = trace_module = freeze = optimize_for_inference = _mark


def save(*args: object, **kwargs: object) -> NoReturn:
    raise NotImplementedError("torch.jit.save is not implemented: Magneto reads TorchScript, but does not write it")


def load(f: Any, map_location: Any = None, _extra_files: dict[str, Any] | None = None, **unused: object) -> Any:
    """Reads a traced or scripted module. The file holds code, so load only one that you trust."""
    from torch.jit._archive import load

    return load(f, map_location, _extra_files)


class Error(Exception):
    """What a loaded module's code raises. The message starts with the class that its author named."""


class TracerWarning(Warning):
    """Programs filter it, but nothing gives it."""


def __getattr__(name: str) -> Any:
    if name in ("ScriptModule", "RecursiveScriptModule"):
        from torch.jit._module import RecursiveScriptModule

        return RecursiveScriptModule
    if name == "Final":
        from typing import Final

        return Final
    if name == "annotations":
        return __import__("torch.jit.annotations", fromlist=["List"])
    raise AttributeError(f"module 'torch.jit' has no attribute {name!r}")
