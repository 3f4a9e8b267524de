"""Mapping over a dimension."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import PyTree, _broadcast_to_and_flatten, tree_flatten


def _batch_size(leaves: list[Any], dims: list[int | None]) -> int:
    sizes = set()
    for leaf, dim in zip(leaves, dims):
        if dim is None:
            continue
        if not isinstance(leaf, Tensor):
            raise ValueError(f"vmap: Got in_dim={dim} for an input but the input is of type {type(leaf)}")
        if not -leaf.dim() <= dim < leaf.dim():
            raise ValueError(f"vmap: Got in_dim={dim} for some input, but it has {leaf.dim()} dimensions")
        sizes.add(leaf.size(dim))
    if not sizes:
        raise ValueError("vmap: Expected at least one Tensor to vmap over")
    if len(sizes) > 1:
        raise ValueError(
            f"vmap: Expected all tensors to have the same size in the mapped dimension, got {sorted(sizes)}"
        )
    return sizes.pop()


def _examples(leaf: Any, dim: int | None, count: int) -> list[Any]:
    if dim is None:
        return [leaf] * max(count, 1)
    # An empty batch still needs one example, to learn the shapes of the results.
    return list(leaf.unbind(dim)) if count else [leaf.sum(dim, dtype=leaf.dtype)]


def _join(results: tuple[Any, ...], dim: int | None, count: int) -> Any:
    if dim is None or results[0] is None:
        return results[0]
    if not isinstance(results[0], Tensor):
        raise ValueError(f"vmap: the function must only return Tensors, got type {type(results[0])}")
    joined = torch.stack(results, dim)
    return joined if count else joined.narrow(dim, 0, 0)


def vmap(
    func: Callable[..., Any],
    in_dims: PyTree = 0,
    out_dims: PyTree = 0,
    randomness: str = "error",
    *,
    chunk_size: int | None = None,
) -> Callable[..., Any]:
    """Call `func` once for each example, and stack the results."""
    if randomness not in ("error", "different", "same"):
        raise RuntimeError(f"Only allowed values for randomness are 'error', 'different', or 'same'. Got {randomness}")

    def run_each(calls: list[Any], kwargs: dict[str, Any]) -> list[Any]:
        if randomness == "different" or (randomness == "error" and torch.compiler.is_compiling()):
            return [func(*args, **kwargs) for args in calls]
        state, results = torch.get_rng_state(), []
        for args in calls:
            if randomness == "same":
                torch.set_rng_state(state)
            results.append(func(*args, **kwargs))
        if randomness == "error" and not torch.equal(state, torch.get_rng_state()):
            raise RuntimeError(
                "vmap: called random operation while in randomness error mode: use 'same' or 'different'"
            )
        return results

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        leaves, spec = tree_flatten(args)
        dims = _broadcast_to_and_flatten(tuple(in_dims) if isinstance(in_dims, list) else in_dims, spec)
        if dims is None:
            raise ValueError(f"vmap: in_dims={in_dims} is not compatible with the structure of the inputs")
        count = _batch_size(leaves, dims)

        columns = [_examples(leaf, dim, count) for leaf, dim in zip(leaves, dims)]
        results = [tree_flatten(result) for result in run_each([spec.unflatten(row) for row in zip(*columns)], kwargs)]
        result_spec = results[0][1]
        single = result_spec.is_leaf() and isinstance(out_dims, tuple) and len(out_dims) == 1
        result_dims = _broadcast_to_and_flatten(out_dims[0] if single else out_dims, result_spec)
        if result_dims is None:
            raise ValueError(f"vmap: out_dims={out_dims} is not compatible with the structure of the outputs")
        parts = zip(*(result_leaves for result_leaves, _ in results))
        return result_spec.unflatten(_join(part, dim, count) for part, dim in zip(parts, result_dims))

    return wrapper
