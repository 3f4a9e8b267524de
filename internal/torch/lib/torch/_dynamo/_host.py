"""Gives capture its settings, and turns its events into counts, warnings and errors."""

from __future__ import annotations

from torch._dynamo import config

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Stack = tuple[tuple[str, int, str], ...]

# Plain dicts until torch._dynamo.utils is imported, so that compiling does not load collections.
counters: Any = {}


def settings() -> tuple[int, bool]:
    return config.recompile_limit, config.automatic_dynamic_shapes


def _count(group: str, name: str) -> None:
    counts = counters.setdefault(group, {}) if type(counters) is dict else counters[group]
    counts[name] = counts.get(name, 0) + 1


def on_compiled(reason: str, stack: Stack, fullgraph: bool) -> None:
    _count("stats", "unique_graphs")


def _user_code(stack: Stack) -> str:
    from linecache import getline

    frames = [frame for frame in stack if not frame[0].startswith("<embedded>")] or list(stack)
    return "".join(
        f'\n  File "{file}", line {line}, in {name}\n    {getline(file, line).strip()}'.rstrip()
        for file, line, name in frames
    )


def on_graph_break(reason: str, stack: Stack, fullgraph: bool) -> None:
    if not fullgraph:
        _count("graph_break", reason)
        return
    from torch._dynamo.exc import Unsupported

    raise Unsupported(
        f"Graph break: {reason}\n"
        "  Explanation: This step cannot be part of a graph, and fullgraph=True asks for a single one.\n"
        "  Hint: Move the step out of the compiled function, or compile with fullgraph=False."
        + (f"\n\nfrom user code:{_user_code(stack)}" if stack else "")
    )


def on_recompile(reason: str, stack: Stack, fullgraph: bool) -> None:
    if config.error_on_recompile:
        from torch._dynamo.exc import RecompileError

        raise RecompileError(f"Recompiling because {reason}")


def on_limit(reason: str, stack: Stack, fullgraph: bool) -> None:
    message = f"torch.compile hit config.recompile_limit ({config.recompile_limit}), last because {reason}"
    if fullgraph or config.fail_on_recompile_limit_hit:
        from torch._dynamo.exc import FailOnRecompileLimitHit

        raise FailOnRecompileLimitHit(message)
    import sys

    print(f"{message}. Calls that need another graph here run eagerly.", file=sys.stderr)
