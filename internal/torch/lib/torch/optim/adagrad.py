"""Adagrad, which scales a gradient by the root of the sum of all its squares so far."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.optim._elementwise import ElementwiseOptimizer, Setting, Table, fill_state
from torch.optim.optimizer import ParamsT


class Adagrad(ElementwiseOptimizer):
    def __init__(
        self, params: ParamsT, lr: Setting = 1e-2, lr_decay: float = 0, weight_decay: float = 0,
        initial_accumulator_value: float = 0, eps: float = 1e-10, foreach: bool | None = None, *,
        maximize: bool = False, differentiable: bool = False, fused: bool | None = None,
    ) -> None:
        super().__init__(
            params, lr=lr, lr_decay=lr_decay, eps=eps, weight_decay=weight_decay,
            initial_accumulator_value=initial_accumulator_value, foreach=foreach, maximize=maximize,
            differentiable=differentiable, fused=fused,
        )
        # Its checkpoints hold state even before the first step.
        for group in self.param_groups:
            for param in group["params"]:
                self._state_of(param)

    def _state_of(self, param: Tensor) -> Table:
        state = self.state[param]
        if not state:
            fill_state(state, param)
            state["sum"] = torch.full_like(param, self.defaults["initial_accumulator_value"])
        return state

    def _step_parameter(self, param: Tensor, grad: Tensor, group: Table) -> None:
        state = self._state_of(param)
        torch._adagrad_step(
            param, grad, state["step"], state["sum"],
            group["lr"], group["lr_decay"], group["eps"], group["weight_decay"], bool(group["maximize"]),
        )
