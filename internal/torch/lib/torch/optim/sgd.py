"""Stochastic gradient descent."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.optim._elementwise import ElementwiseOptimizer, Setting, Table
from torch.optim.optimizer import ParamsT


class SGD(ElementwiseOptimizer):
    def __init__(
        self, params: ParamsT, lr: Setting = 1e-3, momentum: float = 0, dampening: float = 0,
        weight_decay: Setting = 0, nesterov: bool = False, *, maximize: bool = False, foreach: bool | None = None,
        differentiable: bool = False, fused: bool | None = None,
    ) -> None:
        super().__init__(
            params, lr=lr, momentum=momentum, dampening=dampening, weight_decay=weight_decay, nesterov=nesterov,
            maximize=maximize, foreach=foreach, differentiable=differentiable, fused=fused,
        )
        if nesterov and (momentum == 0 or dampening != 0):
            raise ValueError("Nesterov momentum requires a momentum and zero dampening")

    def _step_parameter(self, param: Tensor, grad: Tensor, group: Table) -> None:
        velocity, first = None, False
        if group["momentum"] != 0:
            velocity = self.state[param].get("momentum_buffer")
            if first := velocity is None:
                velocity = self.state[param]["momentum_buffer"] = torch.empty_like(grad)
        torch._sgd_step(
            param, grad, velocity, first,
            group["lr"], group["momentum"], group["dampening"], group["weight_decay"],
            bool(group["nesterov"]), bool(group["maximize"]),
        )
