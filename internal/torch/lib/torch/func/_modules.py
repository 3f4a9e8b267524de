"""Modules as functions of their weights."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

State = dict[str, Tensor]


def functional_call(
    module: nn.Module,
    parameter_and_buffer_dicts: State | Sequence[State],
    args: Any = None,
    kwargs: dict[str, Any] | None = None,
    *,
    tie_weights: bool = True,
    strict: bool = False,
) -> Any:
    """Call a module with some of its parameters and buffers replaced."""
    state: State = {}
    for part in (
        [parameter_and_buffer_dicts] if isinstance(parameter_and_buffer_dicts, dict) else parameter_and_buffer_dicts
    ):
        if repeated := state.keys() & part.keys():
            raise ValueError(f"{sorted(repeated)} appeared in multiple dictionaries")
        state.update(part)

    own = dict([*module.named_parameters(remove_duplicate=False), *module.named_buffers(remove_duplicate=False)])
    if tie_weights:
        replacements = {own[name]: tensor for name, tensor in state.items() if name in own}
        state = {name: replacements[tensor] for name, tensor in own.items() if tensor in replacements} | state
    if strict and own.keys() != state.keys():
        missing, unexpected = sorted(own.keys() - state.keys()), sorted(state.keys() - own.keys())
        raise RuntimeError(f"Error(s) in reparametrizing: Missing key(s): {missing}. Unexpected key(s): {unexpected}.")

    undo = []
    try:
        for path, tensor in state.items():
            prefix, _, name = path.rpartition(".")
            owner = module.get_submodule(prefix)
            for table in (owner._parameters, owner._buffers, vars(owner)):
                if name in table:
                    undo.append((table, name, table[name]))
                    table[name] = tensor
        return module(*(args if isinstance(args, tuple) else () if args is None else (args,)), **(kwargs or {}))
    finally:
        for table, name, original in reversed(undo):
            table[name] = original


def stack_module_state(models: Sequence[nn.Module]) -> tuple[State, State]:
    """Give the parameters and the buffers of like modules, stacked for `vmap`."""

    def stacked(states: list[State]) -> State:
        return {
            name: torch.stack([state[name].detach() for state in states]).requires_grad_(first.requires_grad)
            for name, first in states[0].items()
        }

    return stacked([dict(m.named_parameters()) for m in models]), stacked([dict(m.named_buffers()) for m in models])
