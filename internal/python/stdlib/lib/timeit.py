"""Timing small pieces of code."""

from __future__ import annotations

import time
from textwrap import indent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

default_timer = time.perf_counter


class Timer:
    def __init__(
        self, stmt: Any = "pass", setup: Any = "pass", timer: Any = default_timer, globals: Any = None
    ) -> None:
        prepare = "_setup()" if callable(setup) else setup
        body = indent("_stmt()" if callable(stmt) else stmt, " ")
        loop = f"{prepare}\n_start = _timer()\nfor _ in range(_count):\n{body}\nreturn _timer() - _start"
        defined: dict[str, Any] = {}
        exec(
            f"def run(_stmt, _setup, _timer, _count):\n{indent(loop, ' ')}", {} if globals is None else globals, defined
        )
        self._run = lambda count: defined["run"](stmt, setup, timer, count)

    def timeit(self, number: int = 1000000) -> float:
        return self._run(number)

    def repeat(self, repeat: int = 5, number: int = 1000000) -> list[float]:
        return [self.timeit(number) for _ in range(repeat)]


def timeit(stmt: Any = "pass", setup: Any = "pass", *, number: int = 1000000, **options: Any) -> float:
    return Timer(stmt, setup, **options).timeit(number)


def repeat(stmt: Any = "pass", setup: Any = "pass", *, repeat: int = 5, number: int = 1000000, **options: Any) -> Any:
    return Timer(stmt, setup, **options).repeat(repeat, number)
