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
    "inductor": {"output_code"},
    "kernel_code": {"output_code"},
    "recompiles_verbose": {"recompiles"},
    "schedule": {"output_code"},
    **{name: {name} for name in _LOGS},
}
_INFO = 20


def _logs_in(name: str) -> set[str]:
    if name not in _GROUPS:
        raise ValueError(f"Invalid log settings: {name!r}. The logs are: {', '.join(sorted(_LOGS))}")
    return set(_GROUPS[name])


def _parse(setting: str) -> set[str]:
    chosen: set[str] = set()
    for item in filter(None, map(str.strip, setting.split(","))):
        logs = _logs_in(item.lstrip("+-"))
        chosen = chosen - logs if item.startswith("-") else chosen | logs
    return chosen


_from_environment = _C._getenv("TORCH_LOGS")
_chosen = _parse(_from_environment)


def set_logs(**logs: bool | int | None) -> None:
    """Turns on the logs that are given True or a level up to INFO, and all others off. TORCH_LOGS has the last word."""
    global _chosen
    chosen: set[str] = set()
    for name, level in logs.items():
        members = _logs_in(name)
        if level and level <= _INFO:
            chosen |= members
    if not _from_environment:
        _chosen = chosen


def is_on(name: str) -> bool:
    return name in _chosen


def wants_graphs() -> bool:
    return not _chosen.isdisjoint(_GRAPH_LOGS)


def log(name: str, message: str) -> None:
    warn("\n".join(f"[__{name}] {line}".rstrip() for line in message.splitlines()))


def warn(message: str) -> None:
    from torch._dynamo import config

    print(message, file=sys.stderr)
    if config.log_file_name is not None:
        with open(config.log_file_name, "a", encoding="utf-8") as file:
            print(message, file=file)
