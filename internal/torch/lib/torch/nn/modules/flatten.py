"""Layers that merge or split dimensions."""

from __future__ import annotations

from torch import Tensor
from torch.nn.modules.module import Module
from torch.nn.modules.utils import describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Flatten(Module):
    def __init__(self, start_dim: int = 1, end_dim: int = -1) -> None:
        super().__init__()
        self.start_dim, self.end_dim = start_dim, end_dim

    def forward(self, input: Tensor) -> Tensor:
        return input.flatten(self.start_dim, self.end_dim)

    def extra_repr(self) -> str:
        return describe(self, ["start_dim", "end_dim"])


class Unflatten(Module):
    def __init__(self, dim: int, unflattened_size: Sequence[int]) -> None:
        super().__init__()
        self.dim, self.unflattened_size = dim, unflattened_size

    def forward(self, input: Tensor) -> Tensor:
        return input.unflatten(self.dim, self.unflattened_size)

    def extra_repr(self) -> str:
        return describe(self, ["dim", "unflattened_size"])
