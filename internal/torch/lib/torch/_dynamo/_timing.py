"""What `config.cprofile` and `config.dynamo_profiler` print of a compilation."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, Any

from torch import _logging
from torch._dynamo import config
from torch._dynamo._messages import place_of

if TYPE_CHECKING:
    from torch._dynamo._host import Stack

Place = tuple[str, int, str]
Row = tuple[int, float, float]  # calls, own seconds, seconds with callees

_STAGES = ("recording the Python", "writing guards, effects and the graph", "the back end")
_SHOWN = 30
_totals: dict[Place, Row] = {}


def report(stack: Stack, stages: tuple[float, ...], functions: dict[Place, Row]) -> None:
    if config.cprofile:
        rows = [f"{seconds * 1e3:10.3f} ms  {name}" for name, seconds in zip(_STAGES, stages, strict=True)]
        _logging.warn("\n".join([f"Compiling {place_of(stack)} took {sum(stages) * 1e3:.3f} ms", *rows]))
    if config.dynamo_profiler:
        _logging.warn(_table(stack, functions))
    if isinstance(path := config.dynamo_profiler, str) and path:
        _save(path, functions)


def _table(stack: Stack, functions: dict[Place, Row]) -> str:
    lines = [f"Recording {place_of(stack)}", "   ncalls    tottime    cumtime  filename:lineno(function)"]
    costliest = sorted(functions.items(), key=lambda item: -item[1][2])[:_SHOWN]
    for (file, line, name), (calls, own, total) in costliest:
        lines.append(f"{calls:9} {own:10.6f} {total:10.6f}  {file}:{line}({name})")
    return "\n".join(lines)


def _save(path: str, functions: dict[Place, Row]) -> None:
    """Writes all compilations so far as the file that `pstats` reads."""
    for place, (calls, own, total) in functions.items():
        before = _totals.get(place, (0, 0.0, 0.0))
        _totals[place] = before[0] + calls, before[1] + own, before[2] + total
    with open(path, "wb") as file:
        file.write(_marshal({place: (row[0], *row, {}) for place, row in _totals.items()}))


def _marshal(value: Any) -> bytes:
    if isinstance(value, dict):
        return b"{" + b"".join(_marshal(key) + _marshal(item) for key, item in value.items()) + b"0"
    if isinstance(value, tuple):
        return b"(" + struct.pack("<i", len(value)) + b"".join(map(_marshal, value))
    if isinstance(value, str):
        return b"u" + struct.pack("<i", len(text := value.encode())) + text
    return b"g" + struct.pack("<d", value) if isinstance(value, float) else b"i" + struct.pack("<i", value)
