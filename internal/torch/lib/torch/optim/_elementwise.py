"""The frame of the optimizers that update each element by itself, with one operator for each parameter."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.optim.optimizer import Optimizer, ParamsT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Setting = float | Tensor
Table = dict[str, "Any"]

# The settings that must not be negative, as errors name them.
_NOT_NEGATIVE = {
    "lr": "learning rate",
    "eps": "epsilon value",
    "momentum": "momentum value",
    "weight_decay": "weight_decay value",
    "alpha": "alpha value",
    "lr_decay": "lr_decay value",
    "initial_accumulator_value": "initial_accumulator_value value",
}


def check_settings(settings: Table) -> None:
    if isinstance(settings["lr"], Tensor) and settings["lr"].numel() != 1:
        raise ValueError("Tensor lr must be 1-element")
    for name, label in _NOT_NEGATIVE.items():
        if not settings.get(name, 0) >= 0:
            raise ValueError(f"Invalid {label}: {settings[name]}")


def check_betas(betas: tuple[Setting, Setting]) -> None:
    for index, beta in enumerate(betas):
        if not 0 <= beta < 1:
            raise ValueError(f"Invalid beta parameter at index {index}: {beta}")


def step_counter(steps: float = 0.0) -> Tensor:
    return torch.full((), steps, dtype=torch.promote_types(torch.get_default_dtype(), torch.float32))


def fill_state(state: Table, param: Tensor, *averages: str) -> None:
    """Starts a count of steps, and the named averages."""
    state["step"] = step_counter()
    for name in averages:
        state[name] = torch.zeros_like(param)


class ElementwiseOptimizer(Optimizer):
    """The settings foreach, fused and capturable are kept for checkpoints, and change nothing."""

    def __init__(self, params: ParamsT, **defaults: Any) -> None:
        check_settings(defaults)
        super().__init__(params, defaults)

    def __setstate__(self, state: Table) -> None:
        super().__setstate__(state)
        # Older checkpoints lack some settings, and count steps in plain numbers.
        for group in self.param_groups:
            for name, default in self.defaults.items():
                group.setdefault(name, default)
        for known in self.state.values():
            if isinstance(known, dict) and isinstance(known.get("step"), (int, float)):
                known["step"] = step_counter(known["step"])

    def step(self, closure: Any = None) -> Any:
        loss = None
        if closure is not None:
            with torch.enable_grad():
                loss = closure()

        with torch.set_grad_enabled(self.defaults.get("differentiable", False)):
            for group in self.param_groups:
                for param in group["params"]:
                    if (grad := param.grad) is not None:
                        self._step_parameter(param, grad, group)
        return loss

    def _step_parameter(self, param: Tensor, grad: Tensor, group: Table) -> None:
        raise NotImplementedError
