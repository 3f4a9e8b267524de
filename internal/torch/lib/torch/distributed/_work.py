"""One exchange: at once, as an operator that a graph can hold, or in the background."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C import _ranks
from torch.distributed._groups import ProcessGroup, get_global_rank, is_outside, resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from datetime import timedelta
    from typing import Any

# It has the work whose results have yet to reach their tensors.
_unfinished: dict[Work, None] = {}


class Work:
    """An exchange in the background. Its tensors change when it is waited for, or found to be complete."""

    def __init__(self, native: Any, outputs: Sequence[Tensor], divisor: int, group: ProcessGroup) -> None:
        self._native, self._outputs, self._divisor, self._group = native, outputs, divisor, group
        self._source = -1
        _unfinished[self] = None

    def wait(self, timeout: timedelta | None = None) -> bool:
        if self in _unfinished:
            del _unfinished[self]
            result, self._source = self._native.wait(timeout and timeout.total_seconds())
            _deliver(result, self._outputs, self._divisor)
        return True

    def is_completed(self) -> bool:
        return self._native.done() and self.wait()

    def result(self) -> list[Tensor]:
        self.wait()
        return list(self._outputs)

    def _source_rank(self) -> int:
        return get_global_rank(self._group, self._source)

    source_rank = _source_rank


def finish_all() -> None:
    """Delivers what no one has waited for, if it has come."""
    for work in list(_unfinished):
        work.is_completed()


def _deliver(result: Tensor, outputs: Sequence[Tensor], divisor: int) -> None:
    start = 0
    for output in outputs:
        part = result[start : start + output.numel()].view(output.shape)
        output.data.copy_(part if divisor == 1 else part / divisor)
        start += output.numel()


def exchange(
    kind: str, group: Any, in_background: bool, inputs: Sequence[Tensor], outputs: Sequence[Tensor],
    combiner: str | None = None, **settings: Any,
) -> Any:  # fmt: skip
    """Sends the inputs, laid end to end, and fills the outputs likewise. It gives a Work, or None if it has waited."""
    if is_outside(group):
        import warnings

        warnings.warn(f"{kind} does nothing on rank {resolve().rank()}, which is not in the group.", stacklevel=3)
        return None
    group = resolve(group)
    given = _joined(kind, inputs, outputs)
    divisor = group.size() if combiner == "avg" else 1
    if combiner is not None:
        given, settings["combiner"] = _reducible(given, combiner)

    count = sum(output.numel() for output in outputs)
    if in_background:
        return Work(_ranks.begin(given, group._id, kind, count, **settings), outputs, divisor, group)
    _deliver(torch._C._nn._collective(given, group._id, kind, count, **settings), outputs, divisor)
    return None


def _joined(kind: str, inputs: Sequence[Tensor], outputs: Sequence[Tensor]) -> Tensor:
    tensors = [*inputs, *outputs]
    for tensor in tensors:
        if not isinstance(tensor, Tensor):
            raise TypeError(f"{kind} takes tensors, not {type(tensor).__name__}")
        if tensor.dtype != tensors[0].dtype:
            raise ValueError(f"Invalid usage of tensors with different dtypes: {tensors[0].dtype} and {tensor.dtype}")
    if len(inputs) == 1:
        return inputs[0].detach()
    if inputs:
        return torch.cat([tensor.detach().reshape(-1) for tensor in inputs])
    return torch.empty(0, dtype=tensors[0].dtype if tensors else torch.uint8)


def _reducible(tensor: Tensor, combiner: str) -> tuple[Tensor, str]:
    """MPI has no 16-bit floats, no average, and no truth values."""
    if combiner == "avg" and not (tensor.is_floating_point() or tensor.is_complex()):
        raise RuntimeError(f"ReduceOp.AVG needs floating point numbers, not {tensor.dtype}")
    if tensor.dtype == torch.bool:
        return tensor, {"sum": "max", "product": "min"}.get(combiner, combiner)
    narrow = tensor.dtype in (torch.float16, torch.bfloat16)
    return tensor.float() if narrow else tensor, "sum" if combiner == "avg" else combiner
