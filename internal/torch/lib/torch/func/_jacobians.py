"""Whole Jacobians, a row or a column at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import PyTree, TreeSpec, tree_flatten, tree_leaves

from ._derivatives import Argnums, Function, choose, jvp, vjp


def _basis(tensors: list[Tensor], index: int) -> Iterator[list[Tensor]]:
    """Yield lists like `tensors` that are 1 in one element of the chosen one, and 0 elsewhere."""
    zeros = [torch.zeros_like(tensor) for tensor in tensors]
    chosen = tensors[index]
    for row in torch.eye(chosen.numel(), dtype=chosen.dtype):
        yield [*zeros[:index], row.view(chosen.shape), *zeros[index + 1 :]]


def _block(slices: list[Tensor], dim: int, output: Tensor, primal: Tensor) -> Tensor:
    shape = (*output.shape, *primal.shape)
    return torch.stack(slices, dim).reshape(shape) if slices else output.new_zeros(shape)


def _arrange(blocks: list[list[Tensor]], outputs: TreeSpec, inputs: TreeSpec, argnums: Argnums) -> PyTree:
    rows = (inputs.unflatten(row) for row in blocks)
    return outputs.unflatten(row if isinstance(argnums, tuple) else row[0] for row in rows)


def jacrev(func: Function, argnums: Argnums = 0, *, has_aux: bool = False, chunk_size: int | None = None) -> Function:
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        partial, primals = choose(func, args, kwargs, argnums)
        output, pull_back, *aux = vjp(partial, *primals, has_aux=has_aux)
        (inputs, input_spec), (outputs, output_spec) = tree_flatten(primals), tree_flatten(output)

        blocks = []
        for index, y in enumerate(outputs):
            rows = [tree_leaves(pull_back(output_spec.unflatten(seeds))) for seeds in _basis(outputs, index)]
            blocks.append([_block([row[i] for row in rows], 0, y, x) for i, x in enumerate(inputs)])
        jacobian = _arrange(blocks, output_spec, input_spec, argnums)
        return (jacobian, *aux) if has_aux else jacobian

    return wrapper


def jacfwd(func: Function, argnums: Argnums = 0, has_aux: bool = False, *, randomness: str = "error") -> Function:
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        partial, primals = choose(func, args, kwargs, argnums)
        inputs, input_spec = tree_flatten(primals)
        runs = [
            [jvp(partial, primals, input_spec.unflatten(tangents), has_aux=has_aux) for tangents in _basis(inputs, i)]
            for i in range(len(inputs))
        ]
        first = next((run for group in runs for run in group), None) or jvp(partial, primals, primals, has_aux=has_aux)
        outputs, output_spec = tree_flatten(first[0])

        blocks = [
            [_block([tree_leaves(run[1])[index] for run in group], -1, y, x) for group, x in zip(runs, inputs)]
            for index, y in enumerate(outputs)
        ]
        jacobian = _arrange(blocks, output_spec, input_spec, argnums)
        return (jacobian, first[2]) if has_aux else jacobian

    return wrapper


def hessian(func: Function, argnums: Argnums = 0) -> Function:
    return jacfwd(jacrev(func, argnums), argnums)
