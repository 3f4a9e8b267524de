"""What all schedulers share."""

from __future__ import annotations

from torch import Tensor
from torch.optim.optimizer import Optimizer, StateDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _snapshot(value: Any) -> Any:
    """A rate that is a tensor is changed in place, so whoever keeps its value needs a copy."""
    return value.clone() if isinstance(value, Tensor) else value


def check_optimizer(optimizer: Optimizer) -> Optimizer:
    if not isinstance(optimizer, Optimizer):
        raise TypeError(f"{type(optimizer).__name__} is not an Optimizer")
    return optimizer


def for_each_group(optimizer: Optimizer, name: str, given: Any) -> list[Any]:
    """Takes one value for all groups, or a list with one for each."""
    count = len(check_optimizer(optimizer).param_groups)
    if not isinstance(given, (list, tuple)):
        given = [given] * count
    if len(given) != count:
        raise ValueError(f"Expected {count} values of {name}, one for each parameter group, but got {len(given)}")
    return [_snapshot(value) for value in given]


def _warn(message: str) -> None:
    from warnings import warn

    warn(message, stacklevel=3)


class LRScheduler:
    """A subclass defines get_lr, which gives each group's rate for last_epoch."""

    _is_initial = False
    _get_lr_called_within_step = False
    _last_lr: list[Any]

    def __init__(self, optimizer: Optimizer, last_epoch: int = -1) -> None:
        self.optimizer = check_optimizer(optimizer)
        for index, group in enumerate(optimizer.param_groups):
            if last_epoch == -1:
                group.setdefault("initial_lr", _snapshot(group["lr"]))
            elif "initial_lr" not in group:
                raise KeyError(
                    f"param 'initial_lr' is not specified in param_groups[{index}] when resuming scheduler with "
                    "last_epoch >= 0. Load the optimizer's state first."
                )
        self.base_lrs = self._rates("initial_lr")
        self.last_epoch = last_epoch
        self._initial_step()

    def _initial_step(self) -> None:
        self._step_count = 0
        self._is_initial = True
        self.step()
        self._is_initial = False

    def get_lr(self) -> list[Any]:
        raise NotImplementedError

    def get_last_lr(self) -> list[Any]:
        return self._last_lr

    def step(self, epoch: Any = None) -> None:
        if self._step_count == 1 and not self.optimizer._opt_called:
            _warn("Detected call of `lr_scheduler.step()` before `optimizer.step()`, which skips the first rate.")
        if epoch is not None:
            _warn("The epoch parameter in `scheduler.step()` is deprecated.")
        self._step_count += 1
        self._update_lr(epoch)

    def _update_lr(self, epoch: Any = None) -> None:
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        self._get_lr_called_within_step = True
        try:
            self._set_rates(self.get_lr() if epoch is None else self._get_closed_form_lr())
        finally:
            self._get_lr_called_within_step = False

    def _get_closed_form_lr(self) -> list[Any]:
        """The rates after a jump to last_epoch, for a schedule whose get_lr goes on from the rates before."""
        return self.get_lr()

    def _rates(self, key: str = "lr") -> list[Any]:
        return [_snapshot(group[key]) for group in self.optimizer.param_groups]

    def _set_rates(self, rates: list[Any]) -> None:
        for group, rate in zip(self.optimizer.param_groups, rates, strict=True):
            if isinstance(group["lr"], Tensor):
                group["lr"].fill_(rate.squeeze() if isinstance(rate, Tensor) else rate)
            else:
                group["lr"] = rate
        self._last_lr = self._rates()

    def state_dict(self) -> StateDict:
        return {name: value for name, value in vars(self).items() if name != "optimizer"}

    def load_state_dict(self, state_dict: StateDict) -> None:
        vars(self).update(state_dict)


def without(state_dict: StateDict, left_out: str) -> StateDict:
    return {name: value for name, value in state_dict.items() if name != left_out}


def attributes_of(function: Any) -> StateDict | None:
    """Code is never saved, but the attributes of a callable object are."""
    return None if function is None or hasattr(function, "__code__") else dict(vars(function))


def restore_attributes(function: Any, attributes: StateDict | None) -> None:
    if attributes is not None:
        vars(function).update(attributes)
