"""Layers that learn their input's width from their first call, and then turn into ordinary ones."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn.parameter import UninitializedBuffer, UninitializedParameter, is_lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class LazyModuleMixin:
    """Comes before Module among a class's bases. The class defines `initialize_parameters`."""

    cls_to_become: type | None = None

    def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._load_hook = self.register_load_state_dict_pre_hook(_take_saved_shapes)
        self._initialize_hook = self.register_forward_pre_hook(_initialize, with_kwargs=True)

    def initialize_parameters(self, *args: Any, **kwargs: Any) -> None:
        raise NotImplementedError(f"initialize_parameters is not implemented for {type(self).__name__}")

    def has_uninitialized_params(self: Any) -> bool:
        return any(is_lazy(tensor) for tensor in (*self._parameters.values(), *self._buffers.values()))


def _take_saved_shapes(module: Any, state: dict[str, Any], prefix: str, *_: Any) -> None:
    for name, tensor in (module._parameters | module._buffers).items():
        saved = state.get(prefix + name)
        if is_lazy(tensor) and saved is not None and not is_lazy(saved):
            tensor.materialize(saved.shape)


def _initialize(module: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
    module.initialize_parameters(*args, **kwargs)
    if module.has_uninitialized_params():
        raise RuntimeError(f"module {module._get_name()} has not been fully initialized")
    for handle in ("_load_hook", "_initialize_hook"):
        vars(module).pop(handle).remove()
    if module.cls_to_become is not None:
        module.__class__ = module.cls_to_become


class _LazyLayer(LazyModuleMixin):
    """Is built as the ordinary layer with no inputs, and built again around the same tensors when it meets some."""

    _width_name: str
    # The input's dimension that holds the width.
    _width_dim: int

    def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(0, *args, **kwargs)
        for members, kind in ((self._parameters, UninitializedParameter), (self._buffers, UninitializedBuffer)):
            for name, tensor in members.items():
                if tensor is not None and tensor.is_floating_point():
                    members[name] = kind(dtype=tensor.dtype)

    def __init_subclass__(cls) -> None:
        if cls.cls_to_become is None and issubclass(cls, nn.Module):
            cls.cls_to_become = cls.__bases__[-1]

    def _shape_of(self, name: str, width: int) -> tuple[int, ...]:
        return (width,)

    def reset_parameters(self: Any) -> None:
        if getattr(self, self._width_name) and not self.has_uninitialized_params():
            self.cls_to_become.reset_parameters(self)

    def initialize_parameters(self: Any, input: Tensor, *args: Any, **kwargs: Any) -> None:
        width = input.size(self._width_dim)
        setattr(self, self._width_name, width)
        pending = {name: tensor for name, tensor in (self._parameters | self._buffers).items() if is_lazy(tensor)}
        with torch.no_grad():
            for name, tensor in pending.items():
                tensor.materialize(self._shape_of(name, width))
            if pending:
                self.reset_parameters()


class LazyLinear(_LazyLayer, nn.Linear):
    _width_name, _width_dim = "in_features", -1

    def _shape_of(self, name: str, width: int) -> tuple[int, ...]:
        return (self.out_features, width) if name == "weight" else (self.out_features,)


class _LazyConv(_LazyLayer):
    _width_name = "in_channels"

    def _shape_of(self: Any, name: str, width: int) -> tuple[int, ...]:
        if width % self.groups:
            raise ValueError("in_channels must be divisible by groups")
        rows, columns = (width, self.out_channels) if self.transposed else (self.out_channels, width)
        return (rows, columns // self.groups, *self.kernel_size) if name == "weight" else (self.out_channels,)


class _LazyBatchNorm(_LazyLayer):
    _width_name, _width_dim = "num_features", 1


class _LazyInstanceNorm(_LazyLayer):
    _width_name = "num_features"

    def __init__(
        self,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(eps, momentum, affine, track_running_stats, *args, **kwargs)


def _lazy_family(mixin: type, family: str) -> list[type]:
    """Makes the classes for signals, images and volumes."""
    classes = []
    for rank in (1, 2, 3):
        members = {"__module__": __name__, "_width_dim": getattr(mixin, "_width_dim", -rank - 1)}
        classes.append(type(f"Lazy{family}{rank}d", (mixin, getattr(nn, f"{family}{rank}d")), members))
    return classes


LazyConv1d, LazyConv2d, LazyConv3d = _lazy_family(_LazyConv, "Conv")
LazyConvTranspose1d, LazyConvTranspose2d, LazyConvTranspose3d = _lazy_family(_LazyConv, "ConvTranspose")
LazyBatchNorm1d, LazyBatchNorm2d, LazyBatchNorm3d = _lazy_family(_LazyBatchNorm, "BatchNorm")
LazyInstanceNorm1d, LazyInstanceNorm2d, LazyInstanceNorm3d = _lazy_family(_LazyInstanceNorm, "InstanceNorm")
