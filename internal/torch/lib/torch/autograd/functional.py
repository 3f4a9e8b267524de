"""Derivatives of a function at a point, over torch.func."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_leaves, tree_map

Function = Callable[..., Any]
Point = Tensor | tuple[Tensor, ...]


def _spread(inputs: Point) -> tuple[Tensor, ...]:
    return inputs if isinstance(inputs, tuple) else (inputs,)


def _argnums(inputs: Point) -> int | tuple[int, ...]:
    return tuple(range(len(inputs))) if isinstance(inputs, tuple) else 0


def _finish(result: Any, create_graph: bool) -> Any:
    return result if create_graph else tree_map(Tensor.detach, result)


def _default_vector(like: Any) -> Any:
    if sum(tensor.numel() for tensor in tree_leaves(like)) != 1:
        raise RuntimeError("The vector v can only be None if it would have a single element.")
    return tree_map(torch.ones_like, like)


def vjp(func: Function, inputs: Point, v: Point | None = None, create_graph: bool = False, strict: bool = False) -> Any:
    output, pull_back = torch.func.vjp(func, *_spread(inputs))
    grads = pull_back(_default_vector(output) if v is None else v)
    return _finish((output, grads if isinstance(inputs, tuple) else grads[0]), create_graph)


def jvp(func: Function, inputs: Point, v: Point | None = None, create_graph: bool = False, strict: bool = False) -> Any:
    tangents = _spread(_default_vector(inputs) if v is None else v)
    return _finish(torch.func.jvp(func, _spread(inputs), tangents, strict=strict), create_graph)


def jacobian(func: Function, inputs: Point, create_graph: bool = False, strict: bool = False, **strategy: Any) -> Any:
    return _finish(torch.func.jacrev(func, _argnums(inputs))(*_spread(inputs)), create_graph)


def hessian(func: Function, inputs: Point, create_graph: bool = False, strict: bool = False, **strategy: Any) -> Any:
    return jacobian(_gradient(func, inputs), inputs, create_graph)


def _gradient(func: Function, inputs: Point) -> Function:
    return torch.func.grad(lambda *args: func(*args).squeeze(), _argnums(inputs))


def vhp(func: Function, inputs: Point, v: Point | None = None, create_graph: bool = False, strict: bool = False) -> Any:
    return _finish(func(*_spread(inputs)), create_graph), vjp(_gradient(func, inputs), inputs, v, create_graph)[1]


hvp = vhp
