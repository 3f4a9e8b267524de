"""Tells capture what to do, and turns its events into counts, logs, warnings and errors."""

from __future__ import annotations

import sys
from time import perf_counter

from torch import _C, _logging
from torch._dynamo import config

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from torch._dynamo._journal import Journal

    Stack = tuple[tuple[str, int, str], ...]

# Plain dicts until torch._dynamo.utils is imported, so that compiling does not load collections.
counters: Any = {}
metrics: list[tuple[str, Stack, int]] = []
journals: list[Journal] = []
stance = "default"
forced_backend: Any = None
graphs_made = 0
seconds_compiling = _began = 0.0
# A call of a disallowed function breaks the graph, and one of a forbidden function raises.
disallowed: list[object] = []
forbidden: list[object] = []
# The options with which each function's code was last compiled, which find its graphs again.
options_by_code: dict[object, tuple[Any, bool, bool | None]] = {}
# A failure that suppress_errors has let pass, until its call is saved.
_suppressed: list[Exception] = []

_KEPT_METRICS = 64
_REGION = "Torch-Compiled Region: "
_PASS_BEYOND_GRAPH = 6


def _lazily(name: str) -> Any:
    __import__(f"torch._dynamo.{name}")
    return sys.modules[f"torch._dynamo.{name}"]


def _count(group: str, name: str, amount: int = 1) -> None:
    counts = counters.setdefault(group, {}) if type(counters) is dict else counters[group]
    counts[name] = counts.get(name, 0) + amount


def plan(backend: Any) -> tuple[Any, bool, bool]:
    """Gives the back end for the next graph or None, whether to wait for a second call, and whether to describe it."""
    global _began
    if stance == "fail_on_recompile":
        raise RuntimeError("Detected recompile when torch.compile stance is 'fail_on_recompile'.")
    _began = perf_counter()
    backend = forced_backend or backend
    if config.debug_backend_override:
        backend = _lazily("backends").override(config.debug_backend_override, graphs_made) or backend
    if config.repro_after:
        backend = _lazily("_repro").watching(backend)
    elif config.verify_correctness:
        backend = _lazily("_verify").verifying(backend)
    if config.disable or stance == "eager_on_recompile":
        backend = None
    detailed = bool(journals) or _logging.wants_graphs() or config.log_graph_in_out_metadata
    return backend, stance.endswith("eager_then_compile"), detailed


def delegate(backend: Any, module: Any, inputs: list[Any]) -> Any:
    """Gives what a user's back end makes of a graph, or None to leave the graph to the interpreter."""
    try:
        made = backend(module, inputs)
        if not callable(made):
            raise AssertionError(f"compiler_fn did not return callable, but {type(made).__name__}")
    except Exception as error:
        _count("frames", "total")
        failure = _lazily("exc").BackendCompilerFailed(backend, error)
        if not config.suppress_errors:
            raise failure from error
        _suppress(failure)
        return None
    return made


def _suppress(failure: Exception) -> None:
    _logging.warn(f"WON'T CONVERT, and runs eagerly: {failure}")
    if config.replay_record_enabled:
        _suppressed[:] = [failure]


def on_compiled(stack: Stack, operators: int, stages: dict[str, Any] | None) -> str:
    """Gives the graph's name."""
    global graphs_made, seconds_compiling
    seconds_compiling += perf_counter() - _began
    if config.caching_precompile:
        _count_kernels()
    name = f"{config.pt2_compile_id_prefix}/{graphs_made}" if config.pt2_compile_id_prefix else str(graphs_made)
    graphs_made += 1
    _count("frames", "total")
    _count("frames", "ok")
    _count("stats", "unique_graphs")
    _count("stats", "calls_captured", operators)
    if config.log_compilation_metrics:
        metrics[:] = [*metrics[1 - _KEPT_METRICS :], (name, stack, operators)]
    if stages is not None:
        _lazily("_messages").log_graph(name, stages)
        for journal in journals:
            journal.add_graph(name, stack, operators, stages)
    return _REGION + name


def _count_kernels() -> None:
    loaded, saved, failure = _C._take_kernel_tally()
    _count("precompile", "kernels_loaded", loaded)
    _count("precompile", "kernels_saved", saved)
    if failure and config.strict_precompile:
        raise _lazily("exc").PackageError(f"Compiled code cannot be kept: {failure}")
    if failure:
        _count("precompile", "failures")
        if counters["precompile"]["failures"] == 1:
            _logging.warn(f"Compiled code cannot be kept: {failure}")


def on_backward(region: str, stages: dict[str, Any]) -> None:
    _lazily("_messages").log_graph(f"{region.removeprefix(_REGION)}, backward", stages)


def on_timing(*timing: Any) -> None:
    _lazily("_timing").report(*timing)


def on_error(raised: Exception | None, *call: Any) -> None:
    error = raised or _suppressed.pop()
    if advice := _lazily("_replay").record(error, *call):
        (error.add_note if raised else _logging.warn)(advice)


def on_forbidden(reason: str, stack: Stack, fullgraph: bool) -> None:
    raise AssertionError(_lazily("_messages").describe_forbidden(reason, stack))


def on_graph_break(reason: str, stack: Stack, fullgraph: bool, number: int) -> None:
    name, raises, _, _ = _C._break_reasons()[number]
    _count("graph_break_reasons", name)
    for journal in journals:
        journal.add_break(reason, stack, number)
    if _logging.is_on("graph_breaks"):
        _logging.log("graph_breaks", _lazily("_messages").describe_break(number, reason, stack))
    if number == _PASS_BEYOND_GRAPH and config.compiled_autograd:
        fullgraph = config.compiled_autograd_kwargs_override.get("fullgraph", fullgraph)
    if raises:
        _count("unimplemented" if fullgraph else "graph_break", reason)
    if fullgraph and raises:
        raise _lazily("_messages").break_error(number, reason, stack)


def on_recompile(reason: str, stack: Stack, fullgraph: bool) -> None:
    if config.error_on_recompile:
        raise _lazily("exc").RecompileError(_lazily("_messages").describe_recompile(reason, stack))
    if _logging.is_on("recompiles"):
        _logging.log("recompiles", _lazily("_messages").describe_recompile(reason, stack))


def on_limit(reason: str, stack: Stack, fullgraph: bool) -> None:
    _count("unimplemented", "Dynamo recompile limit exceeded")
    message = _lazily("_messages").describe_limit(reason, stack)
    if fullgraph or config.fail_on_recompile_limit_hit:
        raise _lazily("exc").FailOnRecompileLimitHit(message)
    _logging.warn(f"{message}\n  Calls that need another graph here run eagerly.")


def on_specialized(reason: str, stack: Stack, fullgraph: bool) -> None:
    raise _lazily("exc").ConstraintViolationError(
        f"You marked {_lazily('_messages').readable(reason)} as dynamic but your code specialized it to be a constant. "
        "Remove the mark_dynamic, or use maybe_mark_dynamic."
    )


def on_effects(reason: str, stack: Stack, fullgraph: bool) -> None:
    policy = config.side_effect_replay_policy
    if policy in ("warn", "error"):
        message = f"While compiling, we found side effects on: {_lazily('_messages').readable(reason)}"
        if policy == "error":
            raise RuntimeError(message)
        import warnings

        warnings.warn(message, stacklevel=2)


def on_failure(reason: str, stack: Stack, fullgraph: bool) -> None:
    _count("frames", "total")
    failure = _lazily("exc").InternalTorchDynamoError(_lazily("_messages").describe_failure(reason, stack))
    if not config.suppress_errors:
        raise failure
    _suppress(failure)


def reset() -> None:
    global graphs_made
    graphs_made = 0
    options_by_code.clear()
    _C._reset_compiled()


def take_stance(name: str, backend: Any) -> tuple[str, Any]:
    """Gives the stance and the forced back end that it replaces."""
    global stance, forced_backend
    previous, stance, forced_backend = (stance, forced_backend), name, backend
    _C._bypass_compiled(name == "force_eager")
    config._store({"_forced_backend": backend})
    return previous
