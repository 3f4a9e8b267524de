"""Optimizers that few programs use, written with ordinary operators."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor
from torch.optim._elementwise import ElementwiseOptimizer, Setting, Table, fill_state, step_counter
from torch.optim.optimizer import ParamsT

_FLAGS = {"foreach": None, "maximize": False, "capturable": False, "differentiable": False}


def _flags(owner: object, given: Table) -> Table:
    if unknown := given.keys() - _FLAGS.keys():
        raise TypeError(f"{type(owner).__name__}() got an unexpected keyword argument {unknown.pop()!r}")
    return _FLAGS | given


def _rms(x: Tensor) -> Tensor:
    return x.norm() / math.sqrt(x.numel())


class ASGD(ElementwiseOptimizer):
    """Descends at a falling rate, and averages the weights from step t0 on (Polyak and Juditsky, 1992)."""

    def __init__(
        self, params: ParamsT, lr: Setting = 1e-2, lambd: float = 1e-4, alpha: float = 0.75, t0: float = 1e6,
        weight_decay: float = 0, **flags: Any,
    ) -> None:
        flags = _flags(self, flags)
        super().__init__(params, lr=lr, lambd=lambd, alpha=alpha, t0=t0, weight_decay=weight_decay, **flags)

    def _step_parameter(self, param: Tensor, grad: Tensor, group: Table) -> None:
        state, rate = self.state[param], group["lr"]
        if not state:
            fill_state(state, param, "ax")
            state["eta"], state["mu"] = step_counter(1.0) * rate, step_counter(1.0)
        grad = (-grad if group["maximize"] else grad) + group["weight_decay"] * param
        param.mul_(1 - group["lambd"] * state["eta"].double()).sub_(state["eta"] * grad)
        state["ax"].lerp_(param, state["mu"].to(param.dtype))
        count = state["step"].add_(1).double()
        state["eta"].copy_(rate / (1 + group["lambd"] * rate * count) ** group["alpha"])
        state["mu"].copy_(1 / (count - group["t0"]).clamp(min=1))


class Rprop(ElementwiseOptimizer):
    """Gives each weight a step that grows while its gradient keeps its sign (Riedmiller and Braun, 1993)."""

    def __init__(
        self, params: ParamsT, lr: Setting = 1e-2, etas: tuple[float, float] = (0.5, 1.2),
        step_sizes: tuple[float, float] = (1e-6, 50), **flags: Any,
    ) -> None:
        if not 0 < etas[0] < 1 < etas[1]:
            raise ValueError(f"Invalid eta values: {etas[0]}, {etas[1]}")
        super().__init__(params, lr=lr, etas=etas, step_sizes=step_sizes, **_flags(self, flags))

    def _step_parameter(self, param: Tensor, grad: Tensor, group: Table) -> None:
        state, (shrink, grow) = self.state[param], group["etas"]
        if not state:
            fill_state(state, param, "prev")
            state["step_size"] = torch.ones_like(param) * group["lr"]
        state["step"].add_(1)
        grad = -grad if group["maximize"] else grad
        agreement, size = grad * state["prev"], state["step_size"]
        size.copy_(torch.where(agreement > 0, size * grow, torch.where(agreement < 0, size * shrink, size)))
        state["prev"].copy_(grad.masked_fill(agreement < 0, 0))
        param.sub_(state["prev"].sign() * size.clamp_(*group["step_sizes"]))


class Adafactor(ElementwiseOptimizer):
    """Keeps a matrix's mean squares only by row and by column (Shazeer and Stern, 2018)."""

    def __init__(
        self, params: ParamsT, lr: Setting = 1e-2, beta2_decay: float = -0.8,
        eps: tuple[float | None, float] = (None, 1e-3), d: float = 1.0, weight_decay: float = 0.0, *,
        foreach: bool | None = None, maximize: bool = False,
    ) -> None:
        if beta2_decay > 0 or d < 1:
            raise ValueError(f"beta2_decay should be <= 0 and d should be >= 1, but they are {beta2_decay} and {d}")
        super().__init__(
            params, lr=lr, beta2_decay=beta2_decay, d=d, weight_decay=weight_decay, foreach=foreach, maximize=maximize
        )
        for settings in (self.defaults, *self.param_groups):  # a pair, which the base would refuse
            settings.setdefault("eps", eps)

    def _step_parameter(self, param: Tensor, grad: Tensor, group: Table) -> None:
        state, (tiny, least_scale) = self.state[param], group["eps"]
        tiny = torch.finfo(param.dtype).eps if tiny is None else tiny
        count = state.setdefault("step", step_counter()).add_(1).double()

        def running(name: str, latest: Tensor) -> Tensor:
            weight = (count ** group["beta2_decay"]).to(latest.dtype)
            return state.setdefault(name, torch.zeros_like(latest)).lerp_(latest, weight)

        if grad.dim() > 1:
            rows = running("row_var", grad.square().mean(-1, keepdim=True))
            columns = running("col_var", grad.square().mean(-2, keepdim=True))
            squares = rows * columns / rows.mean(-2, keepdim=True).clamp(min=tiny)
        else:
            squares = running("variance", grad.square())
        update = (-grad if group["maximize"] else grad) * squares.clamp(min=tiny**2).rsqrt()
        size = _rms(param).clamp(min=least_scale) * count.rsqrt().clamp(max=group["lr"])
        param.mul_(1 - group["lr"] * group["weight_decay"])
        param.sub_(update * (size / (_rms(update) / group["d"]).clamp(min=1)))


_MUON_SCALES = {
    "original": lambda rows, columns: math.sqrt(max(1, rows / columns)),
    "match_rms_adamw": lambda rows, columns: 0.2 * math.sqrt(max(rows, columns)),
    "spectral_unclamped": lambda rows, columns: math.sqrt(rows / columns),
}


class Muon(ElementwiseOptimizer):
    """Steps along the nearly orthogonal matrix that is closest to the momentum (Jordan and others, 2024)."""

    def __init__(
        self, params: ParamsT, lr: Setting = 1e-3, weight_decay: float = 0.1, momentum: float = 0.95,
        nesterov: bool = True, ns_coefficients: tuple[float, float, float] = (3.4445, -4.775, 2.0315),
        eps: float = 1e-7, ns_steps: int = 5, adjust_lr_fn: str | None = None,
    ) -> None:
        if (adjust_lr_fn or "original") not in _MUON_SCALES:
            raise ValueError(f"Adjust learning rate function {adjust_lr_fn} is not supported")
        super().__init__(
            params, lr=lr, weight_decay=weight_decay, momentum=momentum, nesterov=nesterov,
            ns_coefficients=ns_coefficients, eps=eps, ns_steps=ns_steps, adjust_lr_fn=adjust_lr_fn,
        )
        for param in (param for group in self.param_groups for param in group["params"] if param.ndim != 2):
            raise ValueError(f"Muon only supports 2D parameters whereas we found a parameter with size: {param.size()}")

    def _step_parameter(self, param: Tensor, grad: Tensor, group: Table) -> None:
        mean = self.state[param].setdefault("momentum_buffer", torch.zeros_like(grad))
        mean.lerp_(grad, 1 - group["momentum"])
        direction = grad.lerp(mean, group["momentum"]) if group["nesterov"] else mean
        rows, columns = param.shape
        wide = _orthogonalize(direction.T if rows > columns else direction, group)
        scale = _MUON_SCALES[group["adjust_lr_fn"] or "original"](rows, columns)
        param.mul_(1 - group["lr"] * group["weight_decay"])
        param.sub_((wide.T if rows > columns else wide).to(param.dtype) * (group["lr"] * scale))


def _orthogonalize(matrix: Tensor, group: Table) -> Tensor:
    """Pushes the singular values towards one, by repeating an odd polynomial."""
    linear, cubic, quintic = group["ns_coefficients"]
    x = matrix.bfloat16()
    x = x / x.norm().clamp(min=group["eps"])
    for _ in range(group["ns_steps"]):
        square = x @ x.T
        x = x.addmm(square.addmm(square, square, beta=cubic, alpha=quintic), x, beta=linear)
    return x
