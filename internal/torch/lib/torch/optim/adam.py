"""Adam, which scales a running mean of gradients by the root of a running mean of their squares."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.optim._elementwise import ElementwiseOptimizer, Setting, Table, check_betas, fill_state
from torch.optim.optimizer import ParamsT


class Adam(ElementwiseOptimizer):
    def __init__(
        self, params: ParamsT, lr: Setting = 1e-3, betas: tuple[Setting, Setting] = (0.9, 0.999), eps: float = 1e-8,
        weight_decay: float = 0, amsgrad: bool = False, *, foreach: bool | None = None, maximize: bool = False,
        capturable: bool = False, differentiable: bool = False, fused: bool | None = None,
        decoupled_weight_decay: bool = False,
    ) -> None:
        check_betas(betas)
        super().__init__(
            params, lr=lr, betas=tuple(betas), eps=eps, weight_decay=weight_decay, amsgrad=amsgrad, maximize=maximize,
            foreach=foreach, capturable=capturable, differentiable=differentiable, fused=fused,
            decoupled_weight_decay=decoupled_weight_decay,
        )

    def _step_parameter(self, param: Tensor, grad: Tensor, group: Table) -> None:
        state = self.state[param]
        if not state:
            fill_state(state, param, "exp_avg", "exp_avg_sq")
            if group["amsgrad"]:
                state["max_exp_avg_sq"] = torch.zeros_like(param)
        beta1, beta2 = group["betas"]
        torch._adam_step(
            param, grad, state["step"], state["exp_avg"], state["exp_avg_sq"],
            state["max_exp_avg_sq"] if group["amsgrad"] else None,
            group["lr"], beta1, beta2, group["eps"], group["weight_decay"],
            bool(group["decoupled_weight_decay"]), bool(group["maximize"]),
        )
