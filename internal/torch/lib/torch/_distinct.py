"""The functions whose number of results depends on their arguments."""

from typing import Any

import torch
from torch import Tensor


def _requested(results: tuple[Tensor, Tensor, Tensor], inverse: bool, counts: bool) -> Any:
    kept = tuple(result for result, wanted in zip(results, (True, inverse, counts), strict=True) if wanted)
    return kept if len(kept) > 1 else kept[0]


def unique(
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Any:
    """The distinct elements, or slices along dim, always in ascending order."""
    return _requested(torch._unique(input, dim), return_inverse, return_counts)


def unique_consecutive(
    input: Tensor, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None
) -> Any:
    """The first of each run of equal elements, or of equal slices along dim."""
    return _requested(torch._unique_consecutive(input, dim), return_inverse, return_counts)
