"""Convolutions."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional as F
from torch.nn import init
from torch.nn.modules.module import Module
from torch.nn.modules.utils import _ntuple, _reverse_repeat_tuple, describe
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from torch.nn.modules.utils import Sizes

_PADDING_MODES = ("zeros", "reflect", "replicate", "circular")


class _ConvNd(Module):
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: tuple[int, ...],
        stride: tuple[int, ...],
        padding: Any,
        dilation: tuple[int, ...],
        transposed: bool,
        output_padding: tuple[int, ...],
        groups: int,
        bias: bool,
        padding_mode: str,
        device: Any = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        super().__init__()
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size, self.stride, self.dilation = kernel_size, stride, dilation
        self.padding, self.padding_mode = padding, padding_mode
        self.transposed, self.output_padding = transposed, output_padding
        self._check_settings()
        self._reversed_padding_repeated_twice = self._explicit_padding()

        rows, columns = (in_channels, out_channels) if transposed else (out_channels, in_channels)
        self.weight = Parameter(torch.empty(rows, columns // groups, *kernel_size, device=device, dtype=dtype))
        self.register_parameter("bias", Parameter(self.weight.new_empty(out_channels)) if bias else None)
        self.reset_parameters()

    def _check_settings(self) -> None:
        if self.groups <= 0:
            raise ValueError("groups must be a positive integer")
        for name in ("in_channels", "out_channels"):
            if getattr(self, name) % self.groups:
                raise ValueError(f"{name} must be divisible by groups")
        if isinstance(self.padding, str) and self.padding not in ("same", "valid"):
            raise ValueError(f"Invalid padding string {self.padding!r}, should be 'same' or 'valid'")
        if self.padding == "same" and any(step != 1 for step in self.stride):
            raise ValueError("padding='same' is not supported for strided convolutions")
        modes = _PADDING_MODES[:1] if self.transposed else _PADDING_MODES
        if self.padding_mode not in modes:
            raise ValueError(f"padding_mode must be one of {modes}, but got padding_mode={self.padding_mode!r}")

    def _explicit_padding(self) -> Sequence[int]:
        """The padding as `F.pad` takes it."""
        if not isinstance(self.padding, str):
            return _reverse_repeat_tuple(self.padding, 2)
        reaches = [gap * (size - 1) * (self.padding == "same") for gap, size in zip(self.dilation, self.kernel_size)]
        return [side for reach in reversed(reaches) for side in (reach // 2, reach - reach // 2)]

    def reset_parameters(self) -> None:
        init._default_(self.weight, self.bias)

    def extra_repr(self) -> str:
        zeros, ones = (0,) * len(self.kernel_size), (1,) * len(self.kernel_size)
        defaults = {"padding": zeros, "dilation": ones, "output_padding": zeros, "groups": 1}
        changed = [name for name, default in defaults.items() if getattr(self, name) != default]
        parts = [f"{self.in_channels}, {self.out_channels}", describe(self, ["kernel_size", "stride", *changed])]
        if self.bias is None:
            parts.append("bias=False")
        if self.padding_mode != "zeros":
            parts.append(describe(self, ["padding_mode"]))
        return ", ".join(parts)


class _Conv(_ConvNd):
    _rank: int
    _convolve: Callable[..., Tensor]

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: Any = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        each = _ntuple(self._rank)
        window = each(kernel_size), each(stride), padding if isinstance(padding, str) else each(padding), each(dilation)
        super().__init__(in_channels, out_channels, *window, False, each(0), groups, bias, padding_mode, device, dtype)

    def _conv_forward(self, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        padding = self.padding
        if self.padding_mode != "zeros":
            input, padding = F.pad(input, self._reversed_padding_repeated_twice, self.padding_mode), 0
        return self._convolve(input, weight, bias, self.stride, padding, self.dilation, self.groups)

    def forward(self, input: Tensor) -> Tensor:
        return self._conv_forward(input, self.weight, self.bias)


class Conv1d(_Conv):
    _rank, _convolve = 1, staticmethod(F.conv1d)


class Conv2d(_Conv):
    _rank, _convolve = 2, staticmethod(F.conv2d)


class Conv3d(_Conv):
    _rank, _convolve = 3, staticmethod(F.conv3d)


class _ConvTransposeNd(_ConvNd):
    _rank: int
    _convolve: Callable[..., Tensor]

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes = 0,
        output_padding: Sizes = 0,
        groups: int = 1,
        bias: bool = True,
        dilation: Sizes = 1,
        padding_mode: str = "zeros",
        device: Any = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        each = _ntuple(self._rank)
        window = each(kernel_size), each(stride), each(padding), each(dilation), True, each(output_padding)
        super().__init__(in_channels, out_channels, *window, groups, bias, padding_mode, device, dtype)

    def _padding_to_reach(self, input: Tensor, output_size: Sequence[int]) -> list[int]:
        if len(output_size) not in (self._rank, input.dim()):
            raise ValueError(f"output_size must have {self._rank} or {input.dim()} elements (got {len(output_size)})")
        extras = []
        for dim in range(-self._rank, 0):
            reach = self.dilation[dim] * (self.kernel_size[dim] - 1) + 1
            least = (input.size(dim) - 1) * self.stride[dim] - 2 * self.padding[dim] + reach
            most = least + self.stride[dim] - 1
            if not least <= output_size[dim] <= most:
                raise ValueError(f"requested an output size of {output_size[dim]}, but valid sizes are {least}-{most}")
            extras.append(output_size[dim] - least)
        return extras

    def forward(self, input: Tensor, output_size: Sequence[int] | None = None) -> Tensor:
        extra = self.output_padding if output_size is None else self._padding_to_reach(input, output_size)
        return self._convolve(
            input, self.weight, self.bias, self.stride, self.padding, extra, self.groups, self.dilation
        )


class ConvTranspose1d(_ConvTransposeNd):
    _rank, _convolve = 1, staticmethod(F.conv_transpose1d)


class ConvTranspose2d(_ConvTransposeNd):
    _rank, _convolve = 2, staticmethod(F.conv_transpose2d)


class ConvTranspose3d(_ConvTransposeNd):
    _rank, _convolve = 3, staticmethod(F.conv_transpose3d)


_ConvTransposeMixin = _ConvTransposeNd  # its name before PyTorch 1.5
