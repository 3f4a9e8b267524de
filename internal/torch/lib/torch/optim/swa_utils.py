"""Averages of a model's weights over training, and the schedule that goes with them."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor
from torch.nn import Module
from torch.nn.modules.batchnorm import _BatchNorm
from torch.optim.lr_scheduler._base import LRScheduler, for_each_group
from torch.optim.optimizer import Optimizer

type _Average = Callable[[Any, Any, Any], Any]


def get_swa_avg_fn() -> _Average:
    return lambda averaged, current, count: averaged + (current - averaged) / (count + 1)


def get_ema_avg_fn(decay: float = 0.999) -> _Average:
    if not 0 <= decay <= 1:
        raise ValueError(f"Invalid decay value {decay} provided. Please provide a value in [0,1] range.")
    return lambda averaged, current, count: decay * averaged + (1 - decay) * current


def _over_lists(average: _Average) -> _Average:
    @torch.no_grad()
    def update(averaged: list[Tensor], current: list[Tensor], count: Any) -> None:
        for old, new in zip(averaged, current):
            old.copy_(average(old, new, count))

    return update


def get_swa_multi_avg_fn() -> _Average:
    return _over_lists(get_swa_avg_fn())


def get_ema_multi_avg_fn(decay: float = 0.999) -> _Average:
    return _over_lists(get_ema_avg_fn(decay))


class AveragedModel(Module):
    """A copy of a model that holds a running average of its parameters."""

    n_averaged: Tensor

    def __init__(
        self,
        model: Module,
        device: Any = None,
        avg_fn: _Average | None = None,
        multi_avg_fn: _Average | None = None,
        use_buffers: bool = False,
    ) -> None:
        super().__init__()
        if avg_fn and multi_avg_fn:
            raise AssertionError("Only one of avg_fn and multi_avg_fn should be provided")
        self.module = copy.deepcopy(model)
        self.register_buffer("n_averaged", torch.tensor(0, device=device))
        self.avg_fn, self.multi_avg_fn, self.use_buffers = avg_fn, multi_avg_fn, use_buffers

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        return self.module(*args, **kwargs)

    def _averaged_tensors(self, model: Module) -> list[Tensor]:
        return [tensor.detach() for tensor in (*model.parameters(), *(model.buffers() if self.use_buffers else ()))]

    def update_parameters(self, model: Module) -> None:
        replace = _over_lists(lambda old, new, count: new)
        update = self.multi_avg_fn or _over_lists(self.avg_fn or get_swa_avg_fn())
        (update if self.n_averaged else replace)(
            self._averaged_tensors(self.module), self._averaged_tensors(model), self.n_averaged
        )
        if not self.use_buffers:
            replace(list(self.module.buffers()), list(model.buffers()), None)
        self.n_averaged += 1


@torch.no_grad()
def update_bn(loader: Iterable[Any], model: Module, device: Any = None) -> None:
    """Measures the statistics of batch norms anew, in one pass over the data."""
    momenta = {layer: layer.momentum for layer in model.modules() if isinstance(layer, _BatchNorm)}
    if not momenta:
        return
    was_training = model.training
    model.train()
    for layer in momenta:
        layer.reset_running_stats()
        layer.momentum = None
    for batch in loader:
        model(batch[0] if isinstance(batch, (list, tuple)) else batch)
    for layer, momentum in momenta.items():
        layer.momentum = momentum
    model.train(was_training)


class SWALR(LRScheduler):
    """Moves each group's rate to a fixed one, and keeps it there."""

    def __init__(
        self,
        optimizer: Optimizer,
        swa_lr: Any,
        anneal_epochs: int = 10,
        anneal_strategy: str = "cos",
        last_epoch: int = -1,
    ) -> None:
        if anneal_strategy not in ("cos", "linear"):
            raise ValueError(f"anneal_strategy must be one of 'cos' or 'linear', instead got {anneal_strategy}")
        if not isinstance(anneal_epochs, int) or anneal_epochs < 0:
            raise ValueError(f"anneal_epochs must be equal or greater than 0, got {anneal_epochs}")
        for group, rate in zip(optimizer.param_groups, for_each_group(optimizer, "swa_lr", swa_lr)):
            group["swa_lr"] = rate
        self._anneal_strategy, self.anneal_epochs = anneal_strategy, anneal_epochs
        super().__init__(optimizer, last_epoch)

    def _still_to_go(self, steps: int) -> float:
        done = min(max(steps / self.anneal_epochs, 0), 1) if self.anneal_epochs else 1
        return (1 + math.cos(math.pi * done)) / 2 if self._anneal_strategy == "cos" else 1 - done

    def get_lr(self) -> list[Any]:
        before, now = self._still_to_go(self._step_count - 2), self._still_to_go(self._step_count - 1)
        kept = now / before if before else 0
        return [target + (rate - target) * kept for rate, target in zip(self._rates(), self._rates("swa_lr"))]
