"""Schedules that are made of others."""

from __future__ import annotations

from torch.optim.lr_scheduler._base import LRScheduler, without
from torch.optim.lr_scheduler._plateau import ReduceLROnPlateau
from torch.optim.optimizer import Optimizer, StateDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Combination(LRScheduler):
    def __init__(self, schedulers: list[LRScheduler], optimizer: Optimizer | None) -> None:
        name = type(self).__name__
        if not schedulers:
            raise ValueError(f"{name} expects at least one scheduler, but got no scheduler.")
        self._schedulers = schedulers
        self.optimizer = optimizer or schedulers[0].optimizer
        for index, scheduler in enumerate(schedulers):
            if isinstance(scheduler, ReduceLROnPlateau):
                raise ValueError(f"{name} does not support `ReduceLROnPlateau`, whose step needs a metric.")
            if scheduler.optimizer is not self.optimizer:
                raise ValueError(
                    f"{name} expects all schedulers to belong to the same optimizer, but the one at {index} does not."
                )

    def _rewind(self) -> None:
        """Takes back the step that each part made when it was created."""
        for scheduler in self._schedulers:
            if isinstance(scheduler, _Combination):
                scheduler._rewind()
            else:
                scheduler.last_epoch -= 1

    def state_dict(self) -> StateDict:
        return super().state_dict() | {"_schedulers": [scheduler.state_dict() for scheduler in self._schedulers]}

    def load_state_dict(self, state_dict: StateDict) -> None:
        super().load_state_dict(without(state_dict, "_schedulers"))
        for scheduler, saved in zip(self._schedulers, state_dict["_schedulers"], strict=True):
            scheduler.load_state_dict(saved)


class ChainedScheduler(_Combination):
    """Steps all of its schedulers, in order."""

    def __init__(self, schedulers: list[LRScheduler], optimizer: Optimizer | None = None) -> None:
        super().__init__(schedulers, optimizer)
        self._last_lr = self._rates()

    def step(self, epoch: Any = None) -> None:
        for scheduler in self._schedulers:
            scheduler.step()
        self._last_lr = self._rates()


class SequentialLR(_Combination):
    """Hands over to the next scheduler at each milestone."""

    def __init__(
        self, optimizer: Optimizer, schedulers: list[LRScheduler], milestones: list[int], last_epoch: int = -1
    ) -> None:
        super().__init__(schedulers, optimizer)
        if len(schedulers) != len(milestones) + 1:
            raise ValueError(
                "Sequential Schedulers expects number of schedulers provided to be one more than the number of "
                f"milestone points, but got {len(schedulers)} schedulers and {len(milestones)} milestones"
            )
        self._milestones = milestones
        self.last_epoch = last_epoch + 1
        self._set_rates(self._rates("initial_lr"))
        self._rewind()
        self._in_charge(0)._initial_step()
        self._last_lr = self._rates()

    def _in_charge(self, epoch: int) -> LRScheduler:
        return self._schedulers[sum(milestone <= epoch for milestone in self._milestones)]

    def step(self, epoch: Any = None) -> None:
        self.last_epoch += 1
        scheduler = self._in_charge(self.last_epoch)
        if self.last_epoch in self._milestones:
            scheduler._update_lr(0)
        else:
            scheduler.step()
        self._last_lr = scheduler.get_last_lr()
