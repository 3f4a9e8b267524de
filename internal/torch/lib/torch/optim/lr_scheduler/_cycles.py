"""Schedules that rise as well as fall."""

from __future__ import annotations

from math import cos, floor, log, pi

from torch.optim.lr_scheduler._base import LRScheduler, attributes_of, for_each_group, restore_attributes, without
from torch.optim.optimizer import Optimizer, StateDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _check_positive(name: str, value: object) -> None:
    if not isinstance(value, int) or value <= 0:
        raise ValueError(f"Expected positive integer {name}, but got {value}")


def _along_cosine(start: Any, end: Any, part: float) -> Any:
    return end + (start - end) / 2 * (cos(pi * part) + 1)


def _along_line(start: Any, end: Any, part: float) -> Any:
    return start + (end - start) * part


class CosineAnnealingWarmRestarts(LRScheduler):
    """Falls along a cosine for T_0 epochs, and starts again with a period that is T_mult times as long."""

    def __init__(
        self, optimizer: Optimizer, T_0: int, T_mult: int = 1, eta_min: float = 0.0, last_epoch: int = -1
    ) -> None:
        _check_positive("T_0", T_0)
        _check_positive("T_mult", T_mult)
        self.T_0, self.T_mult, self.eta_min = T_0, T_mult, eta_min
        self.T_i = T_0
        self.T_cur: float = last_epoch
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        height = (1 + cos(pi * self.T_cur / self.T_i)) / 2
        return [self.eta_min + (base - self.eta_min) * height for base in self.base_lrs]

    def step(self, epoch: Any = None) -> None:
        """The epoch may have a fraction."""
        if epoch is None:
            epoch, self.T_cur = self.last_epoch + 1, self.T_cur + 1
            if self.T_cur >= self.T_i:
                self.T_cur, self.T_i = self.T_cur % self.T_i, self.T_i * self.T_mult
        elif epoch < 0:
            raise ValueError(f"Expected non-negative epoch, but got {epoch}")
        elif self.T_mult == 1:
            self.T_cur = epoch % self.T_0
        else:
            restarts = int(log(epoch / self.T_0 * (self.T_mult - 1) + 1, self.T_mult))
            self.T_i = self.T_0 * self.T_mult**restarts
            self.T_cur = epoch - (self.T_i - self.T_0) / (self.T_mult - 1)
        self._update_lr(floor(epoch))


class _MomentumCycle(LRScheduler):
    """Lowers the momentum, or Adam's first beta, as it raises the rate."""

    def _start_momentum(self, lowest: Any, highest: Any, is_new: bool) -> tuple[list[float], list[float]]:
        self.use_beta1 = "betas" in self.optimizer.defaults
        if not self.use_beta1 and "momentum" not in self.optimizer.defaults:
            raise ValueError("optimizer must support momentum or beta1 with `cycle_momentum` option enabled")
        lows = for_each_group(self.optimizer, "base_momentum", lowest)
        highs = for_each_group(self.optimizer, "max_momentum", highest)
        if is_new:
            for group, low, high in zip(self.optimizer.param_groups, lows, highs):
                group.update(max_momentum=high, base_momentum=low)
        return lows, highs

    def _set_momentum(self, momentums: list[float]) -> None:
        for group, momentum in zip(self.optimizer.param_groups, momentums, strict=True):
            if self.use_beta1:
                group["betas"] = (momentum, *group["betas"][1:])
            else:
                group["momentum"] = momentum


_SCALE_MODES = {"triangular": "cycle", "triangular2": "cycle", "exp_range": "iterations"}


class CyclicLR(_MomentumCycle):
    """Goes up and down between two rates in straight lines, with peaks that may shrink."""

    def __init__(
        self, optimizer: Optimizer, base_lr: Any, max_lr: Any, step_size_up: int = 2000,
        step_size_down: int | None = None, mode: str = "triangular", gamma: float = 1.0, scale_fn: Any = None,
        scale_mode: str = "cycle", cycle_momentum: bool = True, base_momentum: Any = 0.8, max_momentum: Any = 0.9,
        last_epoch: int = -1,
    ) -> None:
        if scale_fn is None and mode not in _SCALE_MODES:
            raise ValueError("mode is invalid and scale_fn is None")
        self.optimizer = optimizer
        base_lrs = for_each_group(optimizer, "base_lr", base_lr)
        self.max_lrs = for_each_group(optimizer, "max_lr", max_lr)
        self.total_size = float(step_size_up + (step_size_up if step_size_down is None else step_size_down))
        self.step_ratio = step_size_up / self.total_size
        self.mode, self.gamma, self._scale_fn_custom = mode, gamma, scale_fn
        self.scale_mode = _SCALE_MODES[mode] if scale_fn is None else scale_mode

        self.cycle_momentum = cycle_momentum
        if cycle_momentum:
            self.base_momentums, self.max_momentums = self._start_momentum(base_momentum, max_momentum, last_epoch < 0)
        if last_epoch < 0:
            self._set_rates(base_lrs)
        super().__init__(optimizer, last_epoch)
        self.base_lrs = base_lrs

    def scale_fn(self, x: float) -> float:
        if self._scale_fn_custom is not None:
            return self._scale_fn_custom(x)
        if self.mode == "exp_range":
            return self.gamma**x
        return 0.5 ** (x - 1) if self.mode == "triangular2" else 1.0

    def get_lr(self) -> list[Any]:
        time = 1 + self.last_epoch / self.total_size
        cycle = floor(time)
        phase = time - cycle
        height = phase / self.step_ratio if phase <= self.step_ratio else (1 - phase) / (1 - self.step_ratio)
        scale = self.scale_fn(cycle if self.scale_mode == "cycle" else self.last_epoch)

        def between(starts: list[Any], ends: list[Any]) -> list[Any]:
            return [start + (end - start) * height * scale for start, end in zip(starts, ends, strict=True)]

        if self.cycle_momentum:
            self._set_momentum(between(self.max_momentums, self.base_momentums))
        return between(self.base_lrs, self.max_lrs)

    def state_dict(self) -> StateDict:
        return super().state_dict() | {"_scale_fn_custom": attributes_of(self._scale_fn_custom)}

    def load_state_dict(self, state_dict: StateDict) -> None:
        super().load_state_dict(without(state_dict, "_scale_fn_custom"))
        restore_attributes(self._scale_fn_custom, state_dict["_scale_fn_custom"])


_CURVES = {"cos": _along_cosine, "linear": _along_line}


def _phase(end_step: float, start_lr: str, end_lr: str) -> StateDict:
    """Names the settings of a group that the rate and the momentum move between."""
    start, end = ("base_momentum" if rate == "max_lr" else "max_momentum" for rate in (start_lr, end_lr))
    return dict(end_step=end_step, start_lr=start_lr, end_lr=end_lr, start_momentum=start, end_momentum=end)


class OneCycleLR(_MomentumCycle):
    """Rises once to max_lr, and then falls far below where it began."""

    def __init__(
        self, optimizer: Optimizer, max_lr: Any, total_steps: int | None = None, epochs: int | None = None,
        steps_per_epoch: int | None = None, pct_start: float = 0.3, anneal_strategy: str = "cos",
        cycle_momentum: bool = True, base_momentum: Any = 0.85, max_momentum: Any = 0.95, div_factor: float = 25.0,
        final_div_factor: float = 1e4, three_phase: bool = False, last_epoch: int = -1,
    ) -> None:
        if total_steps is None:
            if epochs is None or steps_per_epoch is None:
                raise ValueError("You must define either total_steps OR (epochs AND steps_per_epoch)")
            _check_positive("epochs", epochs)
            total_steps = epochs * steps_per_epoch
        _check_positive("total_steps", total_steps)
        if not 0 <= pct_start <= 1:
            raise ValueError(f"Expected float between 0 and 1 pct_start, but got {pct_start}")
        if anneal_strategy not in _CURVES:
            raise ValueError(f"anneal_strategy must be one of 'cos' or 'linear', instead got {anneal_strategy}")
        self.optimizer, self.total_steps, self._anneal_func_type = optimizer, total_steps, anneal_strategy

        peak = pct_start * total_steps - 1
        self._schedule_phases = [_phase(peak, "initial_lr", "max_lr")]
        if three_phase:
            self._schedule_phases.append(_phase(2 * peak, "max_lr", "initial_lr"))
        self._schedule_phases.append(_phase(total_steps - 1, self._schedule_phases[-1]["end_lr"], "min_lr"))

        highest = for_each_group(optimizer, "max_lr", max_lr)
        if last_epoch < 0:
            for group, rate in zip(optimizer.param_groups, highest):
                group.update(initial_lr=rate / div_factor, max_lr=rate, min_lr=rate / div_factor / final_div_factor)
        self.cycle_momentum = cycle_momentum
        if cycle_momentum:
            self._start_momentum(base_momentum, max_momentum, last_epoch < 0)
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Any]:
        step, phases = self.last_epoch, self._schedule_phases
        if step > self.total_steps:
            raise ValueError(f"Tried to step {step} times. The specified number of total steps is {self.total_steps}")
        finished = sum(phase["end_step"] < step for phase in phases[:-1])
        phase, start = phases[finished], phases[finished - 1]["end_step"] if finished else 0
        part, curve = (step - start) / (phase["end_step"] - start), _CURVES[self._anneal_func_type]

        def values_of(setting: str) -> list[Any]:
            first, last = phase["start_" + setting], phase["end_" + setting]
            return [curve(group[first], group[last], part) for group in self.optimizer.param_groups]

        if self.cycle_momentum:
            self._set_momentum(values_of("momentum"))
        return values_of("lr")
