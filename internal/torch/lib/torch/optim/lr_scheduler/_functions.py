"""Schedules that are given as functions of the epoch."""

from __future__ import annotations

from torch.optim.lr_scheduler._base import LRScheduler, attributes_of, for_each_group, restore_attributes, without
from torch.optim.optimizer import Optimizer, StateDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _FunctionSchedule(LRScheduler):
    def __init__(self, optimizer: Optimizer, lr_lambda: Any, last_epoch: int = -1) -> None:
        self.lr_lambdas = for_each_group(optimizer, "lr_lambda", lr_lambda)
        for function in self.lr_lambdas:
            if not callable(function):
                raise TypeError(f"lr_lambda should be a function, but got {type(function).__name__}")
        super().__init__(optimizer, last_epoch)

    def _scaled(self, rates: list[Any]) -> list[Any]:
        return [rate * function(self.last_epoch) for rate, function in zip(rates, self.lr_lambdas, strict=True)]

    def state_dict(self) -> StateDict:
        return super().state_dict() | {"lr_lambdas": [attributes_of(function) for function in self.lr_lambdas]}

    def load_state_dict(self, state_dict: StateDict) -> None:
        super().load_state_dict(without(state_dict, "lr_lambdas"))
        for function, attributes in zip(self.lr_lambdas, state_dict["lr_lambdas"]):
            restore_attributes(function, attributes)


class LambdaLR(_FunctionSchedule):
    """The function gives a factor of the initial rate."""

    def get_lr(self) -> list[Any]:
        return self._scaled(self.base_lrs)


class MultiplicativeLR(_FunctionSchedule):
    """The function gives a factor of the present rate."""

    def get_lr(self) -> list[Any]:
        return self._rates() if self._is_initial else self._scaled(self._rates())
