"""An optimizer whose state is divided among the ranks."""

from __future__ import annotations

import torch.distributed as dist
from torch import Tensor
from torch.distributed._shared_state import broadcast_together
from torch.optim import Optimizer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["ZeroRedundancyOptimizer"]


def _settings(group: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in group.items() if name not in ("params", "param_names")}


class ZeroRedundancyOptimizer(Optimizer):
    """Each parameter has one owner, which keeps its state, updates it and sends it to the others."""

    def __init__(
        self, params: Any, optimizer_class: type[Any], process_group: Any = None,
        parameters_as_bucket_view: bool = False, overlap_with_ddp: bool = False, **defaults: Any,
    ) -> None:  # fmt: skip
        if overlap_with_ddp:
            raise NotImplementedError("ZeroRedundancyOptimizer(overlap_with_ddp=True) is not implemented")
        self.process_group = process_group
        self.rank, self.world_size = dist.get_rank(process_group), dist.get_world_size(process_group)
        self._owners: dict[Tensor, int] = {}
        self._loads = [0] * self.world_size
        self._consolidated: dict[int, Any] | None = None
        self.optim: Any = None
        super().__init__(params, defaults)

        self.optim = optimizer_class([self._share(group) for group in self.param_groups], **defaults)
        self._learn_defaults()

    def _share(self, group: dict[str, Any]) -> dict[str, Any]:
        """Gives each parameter, the largest first, to the rank with the least so far. It returns this rank's part."""
        for param in sorted(group["params"], key=Tensor.numel, reverse=True):
            self._owners[param] = owner = self._loads.index(min(self._loads))
            self._loads[owner] += param.numel()
        return _settings(group) | {"params": [param for param in group["params"] if self._owners[param] == self.rank]}

    def _learn_defaults(self) -> None:
        for group, own in zip(self.param_groups, self.optim.param_groups):
            group.update(_settings(own))

    def _pass_settings_on(self) -> None:
        for group, own in zip(self.param_groups, self.optim.param_groups):
            own.update(_settings(group))

    def _parameters(self) -> list[Tensor]:
        return [param for group in self.param_groups for param in group["params"]]

    def add_param_group(self, param_group: dict[str, Any]) -> None:
        super().add_param_group(param_group)
        if self.optim is not None:
            self.optim.add_param_group(self._share(param_group))
            self._learn_defaults()

    def step(self, closure: Any = None, **options: Any) -> Any:
        self._pass_settings_on()
        loss = self.optim.step(**options) if closure is None else self.optim.step(closure, **options)
        for rank in range(self.world_size):
            owned = [param for param, owner in self._owners.items() if owner == rank]
            broadcast_together(owned, rank, self.process_group)
        return loss

    def consolidate_state_dict(self, to: int = 0) -> None:
        """Gathers the state on one rank, for state_dict there. Every rank calls it."""
        state = self.optim.state
        own = {place: state[param] for place, param in enumerate(self._parameters()) if param in state}
        parts: list[Any] = [None] * self.world_size
        dist.gather_object(own, parts, group=self.process_group, group_dst=to)
        self._consolidated = None
        if self.rank == to:
            self._consolidated = dict(sorted(item for part in parts for item in part.items()))

    def state_dict(self) -> dict[str, Any]:
        if self._consolidated is None:
            raise RuntimeError(
                "Optimizer state has not been consolidated on this rank. "
                f"Please call `consolidate_state_dict(to={self.rank})` on all ranks beforehand."
            )
        return super().state_dict() | {"state": dict(self._consolidated)}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Takes what state_dict gave, or what the plain optimizer's does."""
        owners = [self._owners[param] for param in self._parameters()]
        own = {place: entry for place, entry in state_dict["state"].items() if owners[place] == self.rank}
        super().load_state_dict(state_dict | {"state": own})
        self.optim.state.clear()
        self.optim.state.update(self.state)
        self.state.clear()
        self._pass_settings_on()
