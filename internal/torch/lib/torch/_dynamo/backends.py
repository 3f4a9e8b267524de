"""The back ends, by name. Three are built in, and a program may add functions of (GraphModule, example inputs)."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    Backend = Callable[..., Any]

_TAGS: dict[str, tuple[str, ...]] = {"aot_eager": ("debug",), "eager": ("debug",), "inductor": ()}
_functions: dict[str, Backend] = {}

# PyTorch has these in a submodule.
registry = sys.modules[f"{__name__}.registry"] = sys.modules[__name__]


def register_backend(compiler_fn: Backend | None = None, name: str | None = None, tags: Iterable[str] = ()) -> Any:
    """Lets `torch.compile` find a back end by a name, which is its own unless one is given."""
    if compiler_fn is None:
        return lambda function: register_backend(function, name, tags)
    name = name or compiler_fn.__name__
    if name in _TAGS:
        raise AssertionError(f"duplicate name: {name}")
    _TAGS[name], _functions[name] = tuple(tags), compiler_fn
    return compiler_fn


def list_backends(exclude_tags: Iterable[str] | None = ("debug", "experimental")) -> list[str]:
    excluded = set(exclude_tags or ())
    return sorted(name for name, tags in _TAGS.items() if excluded.isdisjoint(tags))


def resolve(backend: str | Backend) -> str | Backend:
    """Gives a function, or the name of a back end that is built in."""
    if callable(backend):
        return backend
    if backend not in _TAGS:
        from torch._dynamo.exc import InvalidBackend

        raise InvalidBackend(backend, [name for name in sorted(_TAGS) if str(backend)[:3] in name])
    return _functions.get(backend, backend)


def lookup_backend(backend: str | Backend) -> Backend:
    """Gives a back end as a function, so that one which has edited a graph can hand it on."""
    found = resolve(backend)
    if callable(found):
        return found

    def compile_graph(module: Any, example_inputs: list[Any], **options: object) -> Any:
        from torch.compiler import compile

        return module.forward if found == "eager" else compile(module.forward, backend=found)

    compile_graph.__name__ = found
    return compile_graph


def override(rules: str, number: int) -> str | Backend | None:
    """Gives the back end of the first rule for a graph's number, among rules such as "0-2,7:eager;>=9:aot_eager"."""
    for rule in filter(None, rules.replace(" ", "").split(";")):
        conditions, _, backend = rule.partition(":")
        if any(_matches(condition, number) for condition in conditions.split(",")):
            return resolve(backend)
    return None


def _matches(condition: str, number: int) -> bool:
    bound = condition.lstrip("<>=")
    first, _, last = bound.partition("-")
    if not (first + last).isdigit():
        raise ValueError(f"debug_backend_override has {condition!r} in place of a number, a range or a comparison")
    signs = condition.removesuffix(bound) or "="
    return ("<" if number < int(first) else ">" if number > int(last or first) else "=") in signs
