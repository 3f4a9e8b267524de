"""What `config.verify_correctness` does: each graph runs once with its back end and once without, on copies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch._dynamo import config
from torch._dynamo.backends import lookup_backend


def verifying(backend: Any) -> Callable[..., Any]:
    compiler = lookup_backend(backend)

    def verified(module: Any, inputs: list[Any]) -> Any:
        try:
            expected = _run_on_copies(module.forward, inputs)
        except (AssertionError, IndexError, RuntimeError):
            return compiler(module, inputs)  # the program's own error, which the call is about to meet
        # A built-in back end compiles the module in turn, on any call, and verifying that too would never end.
        candidate = config.patch(verify_correctness=False)(compiler(module, inputs))
        found = _run_on_copies(candidate, inputs)
        if len(found) != len(expected) or not all(map(_agree, found, expected)):
            raise RuntimeError(f"incorrect results of backend {verified.__name__} for this graph:\n{module.code}")
        return candidate

    verified.__name__ = getattr(compiler, "__name__", "?")
    return verified


def _run_on_copies(function: Callable[..., Any], inputs: Sequence[Any]) -> list[Tensor]:
    """Gives the outputs, and then the inputs as the run left them."""
    copies = [_copy(value) if isinstance(value, Tensor) else value for value in inputs]
    state = torch.get_rng_state()
    try:
        return [*function(*copies), *(value for value in copies if isinstance(value, Tensor))]
    finally:
        torch.set_rng_state(state)


def _copy(tensor: Tensor) -> Tensor:
    # The graph's views count on the strides, so a tensor with gaps is copied with them.
    span = 1 + sum((size - 1) * stride for size, stride in zip(tensor.shape, tensor.stride(), strict=True))
    memory = tensor.detach().as_strided((span if tensor.numel() else 0,), (1,)).clone()
    copy = memory.as_strided(tensor.shape, tensor.stride()).detach().requires_grad_(tensor.requires_grad)
    return copy if tensor.is_leaf else copy.clone()


def _agree(found: Tensor, expected: Tensor) -> bool:
    if (found.shape, found.dtype) != (expected.shape, expected.dtype):
        return False
    if not (expected.is_floating_point() or expected.is_complex()):
        return bool(config.repro_ignore_non_fp or torch.equal(found, expected))
    tolerance = config.repro_tolerance
    return bool(torch.allclose(found, expected, rtol=tolerance, atol=tolerance, equal_nan=True))
