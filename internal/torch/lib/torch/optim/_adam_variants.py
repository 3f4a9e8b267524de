"""Optimizers that keep Adam's running means, and take a different step from them."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.optim._elementwise import ElementwiseOptimizer, Setting, Table, check_betas, fill_state, step_counter
from torch.optim.optimizer import ParamsT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SETTINGS = {"lr", "eps", "weight_decay", "momentum_decay", "decoupled_weight_decay"}


class _AdamVariant(ElementwiseOptimizer):
    _spread = "exp_avg_sq"

    def __init__(self, params: ParamsT, betas: tuple[float, float], **defaults: Any) -> None:
        check_betas(betas)
        flags = {"foreach": None, "maximize": False, "capturable": False, "differentiable": False}
        if unknown := defaults.keys() - flags.keys() - _SETTINGS:
            raise TypeError(f"{type(self).__name__}() got an unexpected keyword argument {unknown.pop()!r}")
        super().__init__(params, betas=betas, **flags | defaults)

    def _step_parameter(self, param: Tensor, grad: Tensor, group: Table) -> None:
        state = self.state[param]
        if not state:
            fill_state(state, param, "exp_avg", self._spread)
        grad = -grad if group["maximize"] else grad
        if group.get("decoupled_weight_decay"):
            param.mul_(1 - group["lr"] * group["weight_decay"])
        elif group["weight_decay"]:
            grad = grad + group["weight_decay"] * param
        state["exp_avg"].lerp_(grad, 1 - group["betas"][0])
        # The count stays a tensor, since reading it would break a captured graph.
        count = state["step"].add_(1).double()
        param.sub_(group["lr"] * self._direction(grad, count, state, group))

    def _direction(self, grad: Tensor, count: Tensor, state: Table, group: Table) -> Any:
        raise NotImplementedError


class Adamax(_AdamVariant):
    _spread = "exp_inf"

    def __init__(
        self, params: ParamsT, lr: Setting = 2e-3, betas: tuple[float, float] = (0.9, 0.999), eps: float = 1e-8,
        weight_decay: float = 0, **flags: Any,
    ) -> None:
        super().__init__(params, betas, lr=lr, eps=eps, weight_decay=weight_decay, **flags)

    def _direction(self, grad: Tensor, count: Tensor, state: Table, group: Table) -> Any:
        (beta1, beta2), peak = group["betas"], state["exp_inf"]
        peak.copy_(torch.maximum(peak * beta2, grad.abs() + group["eps"]))
        return state["exp_avg"] / peak / (1 - beta1**count)


class NAdam(_AdamVariant):
    def __init__(
        self, params: ParamsT, lr: Setting = 2e-3, betas: tuple[float, float] = (0.9, 0.999), eps: float = 1e-8,
        weight_decay: float = 0, momentum_decay: float = 4e-3, decoupled_weight_decay: bool = False, **flags: Any,
    ) -> None:
        flags.update(momentum_decay=momentum_decay, decoupled_weight_decay=decoupled_weight_decay)
        super().__init__(params, betas, lr=lr, eps=eps, weight_decay=weight_decay, **flags)

    def _direction(self, grad: Tensor, count: Tensor, state: Table, group: Table) -> Any:
        beta1, beta2 = group["betas"]
        now, ahead = (beta1 * (1 - 0.96 ** (step * group["momentum_decay"]) / 2) for step in (count, count + 1))
        product = state.setdefault("mu_product", step_counter(1.0)).mul_(now).double()
        blend = grad * ((1 - now) / (1 - product)) + state["exp_avg"] * (ahead / (1 - product * ahead))
        square = state["exp_avg_sq"].lerp_(grad * grad, 1 - beta2)
        return blend / ((square / (1 - beta2**count)).sqrt() + group["eps"])


class RAdam(_AdamVariant):
    def __init__(
        self, params: ParamsT, lr: Setting = 1e-3, betas: tuple[float, float] = (0.9, 0.999), eps: float = 1e-8,
        weight_decay: float = 0, decoupled_weight_decay: bool = False, **flags: Any,
    ) -> None:
        flags.update(decoupled_weight_decay=decoupled_weight_decay)
        super().__init__(params, betas, lr=lr, eps=eps, weight_decay=weight_decay, **flags)

    def _direction(self, grad: Tensor, count: Tensor, state: Table, group: Table) -> Any:
        beta1, beta2 = group["betas"]
        square, seen = state["exp_avg_sq"].lerp_(grad * grad, 1 - beta2), 1 - beta2**count
        # Until the mean of squares spans enough steps to be trusted, this is plain momentum.
        limit = 2 / (1 - beta2) - 1
        span = limit - 2 * count * (1 - seen) / seen
        trust = (span - 4) * (span - 2) * limit / ((limit - 4) * (limit - 2) * span)
        scale = torch.where(span > 5, (trust * seen).sqrt() / (square.sqrt() + group["eps"]), 1)
        return state["exp_avg"] * scale / (1 - beta1**count)
