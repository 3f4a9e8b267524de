"""Adam with weight decay that does not pass through the running means."""

from __future__ import annotations

from torch.optim._elementwise import Setting, Table
from torch.optim.adam import Adam
from torch.optim.optimizer import ParamsT


class AdamW(Adam):
    def __init__(
        self, params: ParamsT, lr: Setting = 1e-3, betas: tuple[Setting, Setting] = (0.9, 0.999), eps: float = 1e-8,
        weight_decay: float = 1e-2, amsgrad: bool = False, *, maximize: bool = False, foreach: bool | None = None,
        capturable: bool = False, differentiable: bool = False, fused: bool | None = None,
    ) -> None:
        super().__init__(
            params, lr, betas, eps, weight_decay, amsgrad, foreach=foreach, maximize=maximize, capturable=capturable,
            differentiable=differentiable, fused=fused, decoupled_weight_decay=True,
        )

    def __setstate__(self, state: Table) -> None:
        super().__setstate__(state)
        for group in self.param_groups:  # they may have been saved by Adam
            group["decoupled_weight_decay"] = True
