"""Dropout layers."""

from __future__ import annotations

from torch import Tensor
from torch.nn import functional as F
from torch.nn.functional._activations import _check_probability
from torch.nn.modules.module import Module
from torch.nn.modules.utils import describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class _DropoutNd(Module):
    _drop: Callable[..., Tensor]

    def __init__(self, p: float = 0.5, inplace: bool = False) -> None:
        _check_probability(p)
        super().__init__()
        self.p, self.inplace = p, inplace

    def forward(self, input: Tensor) -> Tensor:
        return self._drop(input, self.p, self.training, self.inplace)

    def extra_repr(self) -> str:
        return describe(self, ["p", "inplace"])


class Dropout(_DropoutNd):
    _drop = staticmethod(F.dropout)


class Dropout1d(_DropoutNd):
    _drop = staticmethod(F.dropout1d)


class Dropout2d(_DropoutNd):
    _drop = staticmethod(F.dropout2d)


class Dropout3d(_DropoutNd):
    _drop = staticmethod(F.dropout3d)


class AlphaDropout(_DropoutNd):
    _drop = staticmethod(F.alpha_dropout)


class FeatureAlphaDropout(_DropoutNd):
    _drop = staticmethod(F.feature_alpha_dropout)
