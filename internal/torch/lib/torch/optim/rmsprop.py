"""RMSprop, which scales a gradient by the root of a running mean of its squares."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.optim._elementwise import ElementwiseOptimizer, Setting, Table, fill_state
from torch.optim.optimizer import ParamsT


class RMSprop(ElementwiseOptimizer):
    def __init__(
        self, params: ParamsT, lr: Setting = 1e-2, alpha: float = 0.99, eps: float = 1e-8, weight_decay: float = 0,
        momentum: float = 0, centered: bool = False, capturable: bool = False, foreach: bool | None = None,
        maximize: bool = False, differentiable: bool = False,
    ) -> None:
        super().__init__(
            params, lr=lr, momentum=momentum, alpha=alpha, eps=eps, centered=centered, weight_decay=weight_decay,
            capturable=capturable, foreach=foreach, maximize=maximize, differentiable=differentiable,
        )

    def _step_parameter(self, param: Tensor, grad: Tensor, group: Table) -> None:
        state = self.state[param]
        if not state:
            fill_state(state, param, "square_avg")
            if group["momentum"] > 0:
                state["momentum_buffer"] = torch.zeros_like(param)
            if group["centered"]:
                state["grad_avg"] = torch.zeros_like(param)
        torch._rmsprop_step(
            param, grad, state["step"], state["square_avg"],
            state["grad_avg"] if group["centered"] else None,
            state["momentum_buffer"] if group["momentum"] > 0 else None,
            group["lr"], group["alpha"], group["eps"], group["momentum"], group["weight_decay"],
            bool(group["maximize"]),
        )
