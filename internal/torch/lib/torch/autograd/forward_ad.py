"""Forward mode: tensors that carry a tangent."""

from __future__ import annotations

from typing import NamedTuple

from torch import Tensor
from torch._C import _autograd


class UnpackedDualTensor(NamedTuple):
    primal: Tensor
    tangent: Tensor | None


def enter_dual_level() -> int:
    return _autograd.enter_level()


def exit_dual_level(*, level: int | None = None) -> None:
    if level is not None and level != _autograd.current_level():
        raise RuntimeError("Trying to exit a forward AD level that was not the last one that was created.")
    _autograd.exit_level()


def make_dual(tensor: Tensor, tangent: Tensor, *, level: int | None = None) -> Tensor:
    return _autograd.make_dual(tensor, tangent, _autograd.current_level() if level is None else level)


def unpack_dual(tensor: Tensor, *, level: int | None = None) -> UnpackedDualTensor:
    if level is None:
        level = _autograd.current_level()
    if level < 0:
        return UnpackedDualTensor(tensor, None)
    return UnpackedDualTensor(*_autograd.unpack_dual(tensor, level))


class dual_level:
    """Tangents that are made inside the block exist until its end."""

    def __enter__(self) -> int:
        return enter_dual_level()

    def __exit__(self, *exception: object) -> None:
        exit_dual_level()
