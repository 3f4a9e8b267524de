"""The words for what capture did. Only a log, an error or a report needs them."""

from __future__ import annotations

import re
from linecache import getline
from traceback import FrameSummary, StackSummary
from typing import TYPE_CHECKING, Any

from torch import _C, _logging
from torch._dynamo import config, exc

if TYPE_CHECKING:
    from torch._dynamo._host import Stack

_GRAPH_LOGS = {"aot_graphs": "primitives", "output_code": "program", "guards": "guards", "dynamic": "symbols"}


def readable(text: str) -> str:
    """Spells the paths in a text as a program would write them."""
    text = re.sub(r"\.__(?:dict|slots)__\['(\w+)'\]", r".\1", text)
    text = re.sub(r"\._(?:modules|parameters|buffers)\['(\w+)'\]", r".\1", text)
    text = re.sub(r"<[^<>]*>[^ ]*\.__globals__\['(\w+)'\]", r"the global \1", text)
    return text.replace("<callable>.", "self.")


def user_stack(stack: Stack) -> StackSummary:
    frames = [frame for frame in stack if config.verbose or not frame[0].startswith("<embedded>")] or stack
    return StackSummary(FrameSummary(file, line, name) for file, line, name in frames)


def _user_code(stack: Stack) -> str:
    lines = [
        f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}\n'
        f"    {getline(frame.filename, frame.lineno or 0).strip()}".rstrip()
        for frame in user_stack(stack)
    ]
    return "\n".join(["\n\nfrom user code:", *lines]) if lines else ""


def place_of(stack: Stack) -> str:
    frames = user_stack(stack)
    return f"function {frames[-1].name} in {frames[-1].filename}:{frames[-1].lineno}" if frames else "a callable"


def describe_break(number: int, reason: str, stack: Stack) -> str:
    name, _, explanation, hints = _C._break_reasons()[number]
    lines = [f"Graph break {number} ({name}): {reason}", f"Explanation: {explanation}", *(f"Hint: {h}" for h in hints)]
    return "\n  ".join(lines) + _user_code(stack)


def break_error(number: int, reason: str, stack: Stack) -> Exception:
    name, raises, _, _ = _C._break_reasons()[number]
    leading = {"UserError": [exc.UserErrorType.ANTI_PATTERN]}.get(raises, [])
    error = getattr(exc, raises)(*leading, describe_break(number, reason, stack))
    error.real_stack, error.gb_type = user_stack(stack), name
    return error


def describe_forbidden(name: str, stack: Stack) -> str:
    return f"Attempt to trace forbidden callable {name}{_user_code(stack)}"


def describe_recompile(reason: str, stack: Stack) -> str:
    return f"Recompiling {place_of(stack)}\n  triggered by the following guard failure: {readable(reason)}"


def describe_limit(reason: str, stack: Stack) -> str:
    return (
        f"torch.compile hit config.recompile_limit ({config.recompile_limit}) or config.accumulated_recompile_limit "
        f"({config.accumulated_recompile_limit}) at {place_of(stack)}\n  last reason: {readable(reason)}"
    )


def describe_failure(reason: str, stack: Stack) -> str:
    summary = reason if config.verbose else reason.partition("\n")[0]
    advice = "Set TORCHDYNAMO_VERBOSE=1 for more, or torch._dynamo.config.suppress_errors = True to run eagerly."
    return f"{summary}\n  {advice}{_user_code(stack)}"


def log_graph(name: str, stages: dict[str, Any]) -> None:
    module = stages.get("module")
    if module is not None and _logging.is_on("graph_code"):
        _logging.log("graph_code", f"graph {name}\n{module.print_readable(print_output=False)}")
    if module is not None and config.log_graph_in_out_metadata:
        *body, output = module.graph.nodes
        for side, nodes in ("inputs", [node for node in body if node.op == "placeholder"]), ("outputs", output.args[0]):
            layouts = ", ".join(f"{node}: {node.meta.get('layout', 'number')}" for node in nodes)
            _logging.log("graph_metadata", f"graph {name} {side}: {layouts}")
    for log, stage in _GRAPH_LOGS.items():
        if _logging.is_on(log) and stages.get(stage):
            text = stages[stage] if isinstance(stages[stage], str) else readable("\n".join(stages[stage]))
            _logging.log(log, f"graph {name}\n{text.rstrip()}")
