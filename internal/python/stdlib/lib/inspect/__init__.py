"""Questions about live objects: what they are, and how they are called."""

from __future__ import annotations

import sys
import types
from collections import namedtuple

from ._signature import BoundArguments as BoundArguments
from ._signature import Parameter as Parameter
from ._signature import Signature as Signature
from ._signature import signature as signature
from ._signature import unwrap as unwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

CO_VARARGS, CO_VARKEYWORDS, CO_GENERATOR, CO_COROUTINE, CO_ASYNC_GENERATOR = 0x4, 0x8, 0x20, 0x80, 0x200

FullArgSpec = namedtuple("FullArgSpec", "args varargs varkw defaults kwonlyargs kwonlydefaults annotations")
FrameInfo = namedtuple("FrameInfo", "frame filename lineno function code_context index")

_ABSENT = object()


def _is_a(*classes: type) -> Callable[[object], bool]:
    return lambda value: isinstance(value, classes)


ismodule = _is_a(types.ModuleType)
isclass = _is_a(type)
ismethod = _is_a(types.MethodType)
isfunction = _is_a(types.FunctionType)
isbuiltin = _is_a(types.BuiltinFunctionType)
ismethoddescriptor = _is_a(types.MethodDescriptorType, classmethod, staticmethod)
isroutine = _is_a(types.FunctionType, types.MethodType, types.BuiltinFunctionType, types.MethodDescriptorType)
isgenerator = _is_a(types.GeneratorType)
iscoroutine = _is_a(types.CoroutineType)
isasyncgen = _is_a(types.AsyncGeneratorType)
iscode = _is_a(types.CodeType)
isframe = _is_a(types.FrameType)
istraceback = _is_a(types.TracebackType)


def _has_flag(flag: int) -> Callable[[Any], bool]:
    def test(function: Any) -> bool:
        while hasattr(function, "keywords") and hasattr(function, "func"):
            function = function.func
        return (isfunction(function) or ismethod(function)) and bool(function.__code__.co_flags & flag)

    return test


isgeneratorfunction = _has_flag(CO_GENERATOR)
iscoroutinefunction = _has_flag(CO_COROUTINE)
isasyncgenfunction = _has_flag(CO_ASYNC_GENERATOR)


def isawaitable(value: object) -> bool:
    return hasattr(type(value), "__await__")


def isdatadescriptor(value: object) -> bool:
    return not isclass(value) and (hasattr(type(value), "__set__") or hasattr(type(value), "__delete__"))


def isabstract(value: object) -> bool:
    return isclass(value) and bool(getattr(value, "__abstractmethods__", ()))


def getmro(cls: type) -> tuple[type, ...]:
    return cls.__mro__


def getmembers(value: object, predicate: Callable[[Any], object] | None = None) -> list[tuple[str, Any]]:
    members = [(name, getattr(value, name, _ABSENT)) for name in dir(value)]
    return [pair for pair in members if pair[1] is not _ABSENT and (predicate is None or predicate(pair[1]))]


def getattr_static(obj: Any, attr: str, default: Any = _ABSENT) -> Any:
    """Find an attribute without running descriptors or __getattr__."""
    own = [vars(cls) for cls in obj.__mro__] if isclass(obj) else [getattr(obj, "__dict__", {})]
    inherited = [vars(cls)[attr] for cls in type(obj).__mro__ if attr in vars(cls)]
    found = [space[attr] for space in own if attr in space]
    found = inherited + found if inherited and isdatadescriptor(inherited[0]) else found + inherited
    if not found and default is _ABSENT:
        raise AttributeError(attr)
    return found[0] if found else default


def cleandoc(doc: str) -> str:
    first, *rest = doc.expandtabs().split("\n")
    margin = min((len(line) - len(line.lstrip(" ")) for line in rest if line.strip(" ")), default=0)
    return "\n".join([first.lstrip(" "), *(line[margin:] for line in rest)]).strip("\n")


def getdoc(value: Any) -> str | None:
    owners = [cls for cls in value.__mro__ if cls is not object] if isclass(value) else [value]
    return next((cleandoc(owner.__doc__) for owner in owners if isinstance(owner.__doc__, str)), None)


def getmodule(value: Any) -> Any:
    if ismodule(value):
        return value
    return sys.modules.get(value.f_globals.get("__name__") if isframe(value) else getattr(value, "__module__", ""))


def getfile(value: Any) -> str:
    code = getattr(value, "__code__", None) or getattr(value, "f_code", value)
    name: str | None = code.co_filename if iscode(code) else getattr(getmodule(value), "__file__", None)
    if name is None:
        raise TypeError(f"{value!r} is built in")
    return name


getsourcefile = getabsfile = getfile


def get_annotations(obj: Any, *, globals: Any = None, locals: Any = None, eval_str: bool = False) -> dict[str, Any]:
    hints = dict(getattr(obj, "__annotations__", {}))
    if eval_str:
        outer = globals or getattr(unwrap(obj), "__globals__", None) or vars(getmodule(obj))
        inner = locals or (dict(vars(obj)) if isclass(obj) else {})
        hints |= {name: eval(hint, outer, inner) for name, hint in hints.items() if isinstance(hint, str)}
    return hints


def getfullargspec(func: Any) -> FullArgSpec:
    described = signature(func.__func__ if ismethod(func) else func, follow_wrapped=False)

    def of_kind(*kinds: Any) -> dict[str, Any]:
        return {name: p.default for name, p in described.parameters.items() if p.kind in kinds}

    positional = of_kind(Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    named = of_kind(Parameter.KEYWORD_ONLY)
    hints = {"return": described.return_annotation} | {name: p.annotation for name, p in described.parameters.items()}
    return FullArgSpec(
        list(positional),
        next(iter(of_kind(Parameter.VAR_POSITIONAL)), None),
        next(iter(of_kind(Parameter.VAR_KEYWORD)), None),
        tuple(default for default in positional.values() if default is not Parameter.empty) or None,
        list(named),
        {name: default for name, default in named.items() if default is not Parameter.empty} or None,
        {name: hint for name, hint in hints.items() if hint is not Parameter.empty},
    )


def currentframe() -> Any:
    return sys._getframe(1)


def stack(context: int = 1) -> list[FrameInfo]:
    from linecache import getline

    found = []
    frame: Any = sys._getframe(1)
    while frame is not None:
        filename, line = frame.f_code.co_filename, frame.f_lineno
        found.append(FrameInfo(frame, filename, line, frame.f_code.co_name, [getline(filename, line)], 0))
        frame = frame.f_back
    return found


GEN_CREATED, GEN_RUNNING, GEN_SUSPENDED, GEN_CLOSED = "GEN_CREATED", "GEN_RUNNING", "GEN_SUSPENDED", "GEN_CLOSED"


def getgeneratorstate(generator: Any) -> str:
    if generator.gi_running or generator.gi_suspended:
        return GEN_RUNNING if generator.gi_running else GEN_SUSPENDED
    return GEN_CLOSED if generator.gi_frame is None else GEN_CREATED


def getsourcelines(object: Any) -> tuple[list[str], int]:
    """Return the lines of a module, or of the definition of a class or function, and the first one's number."""
    from ._source import find_source

    return find_source(object)


def getsource(object: Any) -> str:
    return "".join(getsourcelines(object)[0])
