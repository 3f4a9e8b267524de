"""Adadelta, which scales a gradient by the ratio of recent steps to recent gradients."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.optim._elementwise import ElementwiseOptimizer, Setting, Table, fill_state
from torch.optim.optimizer import ParamsT


class Adadelta(ElementwiseOptimizer):
    def __init__(
        self, params: ParamsT, lr: Setting = 1.0, rho: float = 0.9, eps: float = 1e-6, weight_decay: float = 0,
        foreach: bool | None = None, *, capturable: bool = False, maximize: bool = False, differentiable: bool = False,
    ) -> None:
        if not 0 <= rho <= 1:
            raise ValueError(f"Invalid rho value: {rho}")
        super().__init__(
            params, lr=lr, rho=rho, eps=eps, weight_decay=weight_decay, maximize=maximize, capturable=capturable,
            foreach=foreach, differentiable=differentiable,
        )

    def _step_parameter(self, param: Tensor, grad: Tensor, group: Table) -> None:
        state = self.state[param]
        if not state:
            fill_state(state, param, "square_avg", "acc_delta")
        torch._adadelta_step(
            param, grad, state["step"], state["square_avg"], state["acc_delta"],
            group["lr"], group["rho"], group["eps"], group["weight_decay"], bool(group["maximize"]),
        )
