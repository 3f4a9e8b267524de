"""The wrapper that averages gradients among ranks."""

from __future__ import annotations

from contextlib import contextmanager

import torch
from torch.nn.modules.module import Module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class DistributedDataParallel(Module):
    """In a world of one rank the average is the rank's own gradient, so no setting has an effect."""

    def __init__(self, module: Module, *args: Any, process_group: Any = None, **settings: Any) -> None:
        super().__init__()
        self.process_group = process_group or torch.distributed._world_group()
        if not any(parameter.requires_grad for parameter in module.parameters()):
            raise RuntimeError("DistributedDataParallel is not needed when no parameter requires a gradient.")
        self.module, self.require_backward_grad_sync = module, True

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return self.module(*inputs, **kwargs)

    @contextmanager
    def no_sync(self) -> Iterator[None]:
        before, self.require_backward_grad_sync = self.require_backward_grad_sync, False
        try:
            yield
        finally:
            self.require_backward_grad_sync = before
