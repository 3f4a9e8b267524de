"""Padding layers."""

from __future__ import annotations

from torch import Tensor
from torch.nn import functional as F
from torch.nn.modules.module import Module
from torch.nn.modules.utils import _ntuple, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from torch.nn.modules.utils import Sizes


class _Pad(Module):
    _rank: int
    _mode = "constant"
    value: float | None = None

    def __init__(self, padding: Sizes) -> None:
        super().__init__()
        self.padding = _ntuple(2 * self._rank)(padding)

    def forward(self, input: Tensor) -> Tensor:
        if self._mode == "circular" and input.dim() - self._rank not in (1, 2):
            raise ValueError(f"expected {self._rank + 1}D or {self._rank + 2}D input (got {input.dim()}D input)")
        return F.pad(input, self.padding, self._mode, self.value)

    def extra_repr(self) -> str:
        return str(self.padding)


class _ConstantPadNd(_Pad):
    def __init__(self, padding: Sizes, value: float) -> None:
        super().__init__(padding)
        self.value = value

    def extra_repr(self) -> str:
        return describe(self, ["padding", "value"])


class ConstantPad1d(_ConstantPadNd):
    _rank = 1


class ConstantPad2d(_ConstantPadNd):
    _rank = 2


class ConstantPad3d(_ConstantPadNd):
    _rank = 3


class ZeroPad1d(_Pad):
    _rank, value = 1, 0.0


class ZeroPad2d(_Pad):
    _rank, value = 2, 0.0


class ZeroPad3d(_Pad):
    _rank, value = 3, 0.0


class ReflectionPad1d(_Pad):
    _rank, _mode = 1, "reflect"


class ReflectionPad2d(_Pad):
    _rank, _mode = 2, "reflect"


class ReflectionPad3d(_Pad):
    _rank, _mode = 3, "reflect"


class ReplicationPad1d(_Pad):
    _rank, _mode = 1, "replicate"


class ReplicationPad2d(_Pad):
    _rank, _mode = 2, "replicate"


class ReplicationPad3d(_Pad):
    _rank, _mode = 3, "replicate"


class CircularPad1d(_Pad):
    _rank, _mode = 1, "circular"


class CircularPad2d(_Pad):
    _rank, _mode = 2, "circular"


class CircularPad3d(_Pad):
    _rank, _mode = 3, "circular"
