"""Finding the source of a live object."""

from __future__ import annotations

import ast
import inspect
import linecache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _first_line(node: Any) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def _defines(node: ast.AST, subject: Any) -> bool:
    if isinstance(subject, type):
        return isinstance(node, ast.ClassDef) and node.name == subject.__name__
    is_function = isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda))
    return is_function and _first_line(node) == subject.__code__.co_firstlineno


def find_source(subject: Any) -> tuple[list[str], int]:
    while hasattr(subject, "__wrapped__"):
        subject = subject.__wrapped__
    lines = linecache.getlines(inspect.getfile(subject))
    if lines and inspect.ismodule(subject):
        return lines, 0
    node: Any
    for node in ast.walk(ast.parse("".join(lines))):
        if _defines(node, subject):
            return lines[_first_line(node) - 1 : node.end_lineno], _first_line(node)
    raise OSError("could not get source code")
