"""Logs of what the compiler does. TORCH_LOGS or `set_logs` chooses them, and they go to standard error."""

from __future__ import annotations

import sys

from torch import _C

_GRAPH_LOGS = frozenset({"aot_graphs", "dynamic", "graph_code", "guards", "output_code"})
_LOGS = _GRAPH_LOGS | {"graph_breaks", "recompiles"}
# PyTorch's components, and its other names, stand for the logs that come nearest.
_GROUPS = {
    "all": _LOGS,
    "aot": {"aot_graphs"},
    "aot_joint_graph": {"aot_graphs"},
    "dynamo": {"graph_breaks", "graph_code", "guards", "recompiles"},
    "fusion": {"output_code"},
    "graph": {"graph_code"},
    "graph_code_verbose": {"graph_code"},
    "graph_sizes": {"graph_code"},
    "inductor": {"output_code"},
    "kernel_code": {"output_code"},
    "post_grad_graphs": {"aot_graphs"},
    "pre_grad_graphs": {"graph_code"},
    "recompiles_verbose": {"recompiles"},
    "schedule": {"output_code"},
    **{name: {name} for name in _LOGS},
}
# These tell of parts of PyTorch that Magneto has no need of, so they may be named and say nothing.
_SILENT = (
    "autograd autotuning autotuning_inputs benchmarking bytecode c10d caching compiled_autograd "
    "compiled_autograd_verbose compute_dependencies cudagraph_static_inputs cudagraphs ddp ddp_graphs distributed "
    "dtensor export fsdp graph_region_expansion hierarchical_compile incremental inductor_metrics ir_post_fusion "
    "ir_pre_fusion onnx onnx_diagnostics overlap partitioned_scatter perf_hints side_effects sym_node trace_bytecode "
    "trace_call trace_source"
)
_MODULES = {"torch._dynamo": "dynamo", "torch._inductor": "inductor", "torch._functorch": "aot"}
_DEBUG, _INFO, _WARNING = 10, 20, 30


def _logs_in(name: str, error: type[Exception] = ValueError) -> set[str]:
    name = _MODULES.get(name, name)
    if name not in _GROUPS and name not in _SILENT.split() and not name.startswith("torch."):
        raise error(f"Invalid log settings: {name!r}. The logs are: {', '.join(sorted(_LOGS))}")
    return set(_GROUPS.get(name, ()))


def _parse(setting: str) -> set[str]:
    chosen: set[str] = set()
    for item in filter(None, map(str.strip, setting.split(","))):
        logs = _logs_in(item.lstrip("+-"))
        chosen = chosen - logs if item.startswith("-") else chosen | logs
    return chosen


_from_environment = _C._getenv("TORCH_LOGS")
_chosen = _parse(_from_environment)


def set_logs(*, modules: dict[str, bool | int] | None = None, **logs: bool | int | None) -> None:
    """Turns on the logs that are given True or a level up to INFO, and all others off. TORCH_LOGS has the last word."""
    global _chosen
    chosen: set[str] = set()
    for name, level in {**logs, **(modules or {})}.items():
        members = _logs_in(name, TypeError)
        if level and level <= _INFO:
            chosen |= members
    if not _from_environment:
        _chosen = chosen


def is_on(name: str) -> bool:
    return name in _chosen


def wants_graphs() -> bool:
    return not _chosen.isdisjoint(_GRAPH_LOGS)


def log(name: str, message: str) -> None:
    _write("\n".join(f"[__{name}] {line}".rstrip() for line in message.splitlines()))
    _hand_on(f"torch._dynamo.__{name}", _DEBUG, message)


def warn(message: str) -> None:
    _write(message)
    _hand_on("torch._dynamo", _WARNING, message)


def _write(text: str) -> None:
    from torch._dynamo import config

    print(text, file=sys.stderr)
    for path in filter(None, (config.log_file_name, _C._getenv("TORCH_LOGS_OUT"))):
        with open(path, "a", encoding="utf-8") as file:
            print(text, file=file)


def _hand_on(name: str, level: int, message: str) -> None:
    """Serves the handlers that a program has added to the logger `torch._dynamo`."""
    if logging := sys.modules.get("logging"):
        for handler in logging.getLogger("torch._dynamo").handlers:
            if level >= handler.level:
                handler.handle(logging.LogRecord(name, level, __file__, 0, message, (), None))
