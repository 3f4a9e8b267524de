"""Products with the Jacobian, from either side."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch._C import _autograd
from torch.autograd import forward_ad
from torch.utils._pytree import PyTree, tree_flatten, tree_leaves, tree_map, tree_map_only

Function = Callable[..., Any]
Argnums = int | tuple[int, ...]


def choose(func: Function, args: tuple[Any, ...], kwargs: dict[str, Any], argnums: Argnums) -> tuple[Function, Any]:
    """Give `func` as a function of the chosen arguments only, and those arguments."""
    chosen = argnums if isinstance(argnums, tuple) else (argnums,)
    for number in chosen:
        if not isinstance(number, int) or not -len(args) <= number < len(args):
            raise RuntimeError(f"Got argnum={number}, but only {len(args)} positional inputs")
    if not chosen or len({number % len(args) for number in chosen}) != len(chosen):
        raise RuntimeError(f"argnums must be non-empty and its elements unique, got {argnums}")

    def partial(*values: Any) -> Any:
        replaced = list(args)
        for number, value in zip(chosen, values):
            replaced[number] = value
        return func(*replaced, **kwargs)

    return partial, tuple(args[number] for number in chosen)


def _split_aux(name: str, output: Any, has_aux: bool) -> tuple[PyTree, tuple[Any, ...]]:
    if has_aux and not (isinstance(output, tuple) and len(output) == 2):
        raise RuntimeError(f"{name}: output of function f should be a tuple: (output, aux) if has_aux is True")
    output, aux = (output[0], (output[1],)) if has_aux else (output, ())
    for leaf in tree_leaves(output):
        if not isinstance(leaf, Tensor):
            raise RuntimeError(f"{name}: Expected the function to return only tensors, got {type(leaf)}")
    return output, aux


def _watch(value: object) -> Tensor:
    if not isinstance(value, Tensor):
        raise ValueError(f"Thing passed to transform API must be Tensor, got {type(value)}")
    if not value.is_floating_point() and not value.is_complex():
        raise RuntimeError("only Tensors of floating point dtype can require gradients")
    return _autograd.watch(value)


def _settle(tree: PyTree) -> PyTree:
    """Drop the history that only a finished transform had use for."""
    keeps = torch.is_grad_enabled()
    return tree_map_only(Tensor, lambda x: x if keeps and _autograd.is_live(x) else _without_history(x), tree)


def _without_history(tensor: Tensor) -> Tensor:
    # Unlike detach, this keeps tangents.
    with torch.no_grad():
        return tensor.view_as(tensor) if tensor.requires_grad else tensor


def vjp(func: Function, *primals: PyTree, has_aux: bool = False) -> tuple[Any, ...]:
    """Give the output of `func`, and a function from its cotangents to those of `primals`."""
    with torch.enable_grad():
        inputs, input_spec = tree_flatten(tree_map(_watch, primals))
        try:
            output, aux = _split_aux("vjp(f, *primals)", func(*input_spec.unflatten(inputs)), has_aux)
        finally:
            for watched in inputs:
                _autograd.unwatch(watched)
    outputs, output_spec = tree_flatten(output)

    def pull_back(cotangents: PyTree, retain_graph: bool = True, create_graph: bool | None = None) -> PyTree:
        seeds, spec = tree_flatten(cotangents)
        if spec != output_spec:
            raise RuntimeError(f"Expected cotangents of the same structure as the outputs: {spec} and {output_spec}")
        used = [(y, seed) for y, seed in zip(outputs, seeds) if y.requires_grad]
        if create_graph is None:
            create_graph = torch.is_grad_enabled() and any(_autograd.is_live(x) for pair in used for x in pair)
        grads = torch.autograd.grad(
            [y for y, _ in used], inputs, [seed for _, seed in used], retain_graph, create_graph, allow_unused=True
        )
        return _settle(input_spec.unflatten(torch.zeros_like(x) if g is None else g for x, g in zip(inputs, grads)))

    return _settle(output), pull_back, *_settle(aux)


def grad_and_value(func: Function, argnums: Argnums = 0, has_aux: bool = False) -> Function:
    def wrapper(*args: Any, **kwargs: Any) -> tuple[PyTree, Any]:
        partial, primals = choose(func, args, kwargs, argnums)
        output, pull_back, *aux = vjp(partial, *primals, has_aux=has_aux)
        if not isinstance(output, Tensor) or output.dim() != 0:
            raise RuntimeError("grad_and_value(f)(*args): Expected f(*args) to return a scalar Tensor")
        grads = pull_back(torch.ones_like(output))
        return grads if isinstance(argnums, tuple) else grads[0], (output, *aux) if has_aux else output

    return wrapper


def grad(func: Function, argnums: Argnums = 0, has_aux: bool = False) -> Function:
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        grads, value = grad_and_value(func, argnums, has_aux)(*args, **kwargs)
        return (grads, value[1]) if has_aux else grads

    return wrapper


def jvp(
    func: Function, primals: tuple[Any, ...], tangents: tuple[Any, ...], *, strict: bool = False, has_aux: bool = False
) -> tuple[Any, ...]:
    """Give the output of `func`, and its derivative along `tangents`."""
    if not isinstance(primals, tuple):
        raise RuntimeError(f"jvp(f, primals, tangents): Expected primals to be a tuple, got {type(primals)}")
    if tree_flatten(primals)[1] != tree_flatten(tangents)[1]:
        raise RuntimeError("jvp(f, primals, tangents): Expected primals and tangents to have the same python structure")

    def primal_of(dual: Tensor) -> Tensor:
        return forward_ad.unpack_dual(dual).primal

    def tangent_of(dual: Tensor) -> Tensor:
        tangent = forward_ad.unpack_dual(dual).tangent
        if tangent is None and strict:
            raise RuntimeError("jvp(f, primals, tangents, strict=True): The output of f is independent of the inputs")
        return torch.zeros_like(dual) if tangent is None else tangent

    with forward_ad.dual_level():
        duals = tree_map(forward_ad.make_dual, primals, tangents)
        output, aux = _split_aux("jvp(f, primals, tangents)", func(*duals), has_aux)
        return tree_map(primal_of, output), tree_map(tangent_of, output), *tree_map_only(Tensor, primal_of, aux)
