"""ATen's forms of conversions, checks, and operators on any tensor."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._aten import ADAPTERS, adapter
from torch._C import _operator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_cdist, _einsum, _rsub, _stft = (_operator(name) for name in ("cdist", "einsum", "rsub", "stft"))

for _name in ("result_type", "promote_types", "can_cast"):
    ADAPTERS[_name] = getattr(torch, _name)

ADAPTERS.update(
    mT=lambda self: self.mT,
    mH=lambda self: self.mH,
    numpy_T=lambda self: self.T,
    matrix_H=lambda self: self.H,
    _shape_as_tensor=lambda self: torch.tensor(self.shape),
    _is_all_true=torch.all,
    _is_any_true=torch.any,
)


@adapter
def to(self: Tensor, *args: Any, layout: object = None, pin_memory: object = None, **options: Any) -> Tensor:
    """A device or a dtype, or both, may come by position, before the flags non_blocking and copy."""
    targets = [arg for arg in args if arg is not None and not isinstance(arg, bool)]
    flags = dict(zip(("non_blocking", "copy"), (arg for arg in args if isinstance(arg, bool))))
    if targets and isinstance(targets[-1], torch.memory_format):
        options["memory_format"] = targets.pop()
    return self.to(*targets, **flags, **{name: value for name, value in options.items() if value is not None})


@adapter
def _to_copy(self: Tensor, **options: Any) -> Tensor:
    return to(self, copy=True, **options)


@adapter
def rsub(self: Tensor, other: Any, alpha: Any = 1) -> Any:
    return _rsub(self, other, alpha=alpha)


@adapter
def einsum(equation: str, tensors: Sequence[Tensor], *, path: object = None) -> Any:
    return _einsum(equation, tensors)


@adapter
def cdist(x1: Tensor, x2: Tensor, p: float = 2.0, compute_mode: int | None = None) -> Any:
    modes = "use_mm_for_euclid_dist_if_necessary", "use_mm_for_euclid_dist", "donot_use_mm_for_euclid_dist"
    return _cdist(x1, x2, p, modes[compute_mode or 0])


@adapter
def empty_permuted(size: Sequence[int], physical_layout: Sequence[int], **options: Any) -> Tensor:
    stored = torch.empty([size[dim] for dim in physical_layout], **options)
    return stored.permute([list(physical_layout).index(dim) for dim in range(len(size))])


@adapter
def new_empty_strided(self: Tensor, size: Any, stride: Any, *, dtype: Any = None, **options: Any) -> Tensor:
    return torch.empty_strided(size, stride, dtype=dtype or self.dtype, **options)


@adapter
def _index_put_impl_(self: Tensor, indices: Any, values: Tensor, accumulate: bool = False, unsafe: bool = False) -> Any:
    return self.index_put_(indices, values, accumulate)


@adapter
def frobenius_norm(self: Tensor, dim: Sequence[int], keepdim: bool = False) -> Tensor:
    return torch.norm(self, 2, dim, keepdim)


@adapter
def _unique2(self: Tensor, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False) -> Any:
    return torch._unique(self)


@adapter
def unique_dim(self: Tensor, dim: int, *flags: bool) -> Any:
    return torch._unique(self, dim)


@adapter
def unique_consecutive(self: Tensor, inverse: bool = False, counts: bool = False, dim: int | None = None) -> Any:
    return torch._unique_consecutive(self, dim)


@adapter
def stft(self: Tensor, n_fft: int, hop: Any = None, length: Any = None, window: Any = None, *rest: Any) -> Any:
    """One overload has center and pad_mode before the other flags, and the other does not pad."""
    centered = len(rest) > 1 and isinstance(rest[1], str)
    return _stft(self, n_fft, hop, length, window, *(rest if centered else (False, "reflect", *rest))[:5])


# The norms by ATen's number for the scaling: none, by the root of the length, and by the length.
_FORWARD_NORMS = ("backward", "ortho", "forward")
_INVERSE_NORMS = _FORWARD_NORMS[::-1]


@adapter
def _fft_r2c(self: Tensor, dim: Sequence[int], normalization: int, onesided: bool) -> Any:
    return (torch.fft.rfftn if onesided else torch.fft.fftn)(self, None, dim, _FORWARD_NORMS[normalization])


@adapter
def _fft_c2r(self: Tensor, dim: Sequence[int], normalization: int, last_dim_size: int) -> Any:
    sizes = [*(self.size(d) for d in dim[:-1]), last_dim_size]
    return torch.fft.irfftn(self, sizes, dim, _INVERSE_NORMS[normalization])


@adapter
def _fft_c2c(self: Tensor, dim: Sequence[int], normalization: int, forward: bool) -> Any:
    if forward:
        return torch.fft.fftn(self, None, dim, _FORWARD_NORMS[normalization])
    return torch.fft.ifftn(self, None, dim, _INVERSE_NORMS[normalization])


@adapter
def _assert_scalar(self: object, assert_msg: str) -> None:
    torch._assert_async(self, assert_msg)


ADAPTERS["_assert_async"] = torch._assert_async


@adapter
def _assert_tensor_metadata(a: Tensor, size: Any = None, stride: Any = None, dtype: Any = None, **place: Any) -> None:
    if dtype is not None and a.dtype != dtype:
        raise RuntimeError(f"Tensor dtype mismatch! Expected: {dtype}, Got: {a.dtype}")
    if size is not None and list(a.shape) != list(size):
        raise RuntimeError(f"Tensor sizes mismatch! Expected: {size}, Got: {list(a.shape)}")


@adapter
def sym_constrain_range(size: int, *, min: int | None = None, max: int | None = None) -> None:
    _assert_scalar((min is None or size >= min) and (max is None or size <= max), "a size is outside its range")


@adapter
def sym_constrain_range_for_size(size: int, *, min: int | None = None, max: int | None = None) -> None:
    sym_constrain_range(size, min=min or 0, max=max)
