"""Trading time for memory: a function's saved tensors are dropped, and computed again for backward."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch import Tensor
from torch.autograd.graph import saved_tensors_hooks

Contexts = tuple[AbstractContextManager[Any], AbstractContextManager[Any]]


class CheckpointError(RuntimeError):
    """The second run of a function did not save what the first did."""


class _Rerun:
    """Stands in for the saved tensors of one call, each of which is packed as its number."""

    def __init__(self, call: Callable[[], Any], preserve_rng_state: bool, context: AbstractContextManager[Any]) -> None:
        self.call = call
        self.context = context
        self.random_state = torch.get_rng_state() if preserve_rng_state else None
        self.autocast = torch.get_autocast_dtype("cpu"), torch.is_autocast_enabled("cpu")
        self.shapes: list[torch.Size] = []
        self.tensors: dict[int, Tensor] = {}

    def pack(self, tensor: Tensor) -> int:
        self.shapes.append(tensor.shape)
        return len(self.shapes) - 1

    def unpack(self, number: int) -> Tensor:
        if number not in self.tensors:
            self.recompute()
        return self.tensors.pop(number)

    def recompute(self) -> None:
        saved: list[Tensor] = []

        def keep(tensor: Tensor) -> Tensor:
            saved.append(tensor.detach())
            return saved[-1]

        outer_state = torch.get_rng_state()
        try:
            if self.random_state is not None:
                torch.set_rng_state(self.random_state)
            with torch.enable_grad(), torch.autocast("cpu", *self.autocast), self.context:
                with saved_tensors_hooks(keep, lambda tensor: tensor):
                    self.call()
        finally:
            if self.random_state is not None:
                torch.set_rng_state(outer_state)

        if [tensor.shape for tensor in saved] != self.shapes:
            raise CheckpointError("torch.utils.checkpoint: the recomputation saved other tensors than the forward did")
        self.tensors = dict(enumerate(saved))


def checkpoint(
    function: Callable[..., Any],
    *args: Any,
    use_reentrant: bool | None = None,
    context_fn: Callable[[], Contexts] = lambda: (nullcontext(), nullcontext()),
    determinism_check: str = "default",
    debug: bool = False,
    early_stop: bool = True,
    preserve_rng_state: bool = True,
    **kwargs: Any,
) -> Any:
    """Call `function`, keeping its arguments only. Both values of `use_reentrant` work alike."""
    # A graph chooses for itself what to recompute. Only one that may not break is left to do so.
    if not torch.is_grad_enabled() or torch._C._is_fullgraph():
        return function(*args, **kwargs)
    first_context, second_context = context_fn()
    rerun = _Rerun(lambda: function(*args, **kwargs), preserve_rng_state, second_context)
    with first_context, saved_tensors_hooks(rerun.pack, rerun.unpack):
        return function(*args, **kwargs)


def checkpoint_sequential(
    functions: Iterable[Callable[[Any], Any]],
    segments: int,
    input: Any,
    use_reentrant: bool | None = None,
    **kwargs: Any,
) -> Any:
    """Run functions in a chain, with a checkpoint for each segment but the last."""
    chain = list(functions)
    length = len(chain) // segments

    def run(start: int, end: int, value: Any) -> Any:
        for function in chain[start:end]:
            value = function(value)
        return value

    for segment in range(segments - 1):
        input = checkpoint(run, segment * length, (segment + 1) * length, input, **kwargs)
    return run((segments - 1) * length, len(chain), input)


def detach_variable(inputs: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(x.detach().requires_grad_(x.requires_grad) if isinstance(x, Tensor) else x for x in inputs)


def get_device_states(*args: Any) -> tuple[list[int], list[Tensor]]:
    """The random states of the accelerators that some tensors are on, of which there are none."""
    return [], []


def set_device_states(devices: list[int], states: list[Tensor], *, device_type: str | None = None) -> None:
    """Restores what get_device_states gave."""
