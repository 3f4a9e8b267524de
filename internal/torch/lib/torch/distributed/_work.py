"""One exchange: at once, as an operator that a graph can hold, or in the background."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._C import _ranks
from torch.distributed._groups import ProcessGroup, get_global_rank, is_outside, resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from datetime import timedelta
    from typing import Any

# It has the work whose results have yet to reach their tensors.
_unfinished: dict[Work, bool] = {}


class Work:
    """An exchange in the background. Its tensors change when it is waited for, or found to be complete."""

    def __init__(self, kind: str, native: Any, outputs: Sequence[Tensor], divisor: int, group: ProcessGroup) -> None:
        self._native, self._outputs, self._divisor, self._group = native, outputs, divisor, group
        self._is_message, self._source = kind in ("send", "recv"), -1
        _unfinished[self] = True

    def wait(self, timeout: timedelta | None = None) -> bool:
        delivers = _unfinished.pop(self, False)
        result, self._source = self._native.wait(timeout and timeout.total_seconds())
        if delivers:
            _deliver(result, self._outputs, self._divisor)
        return True

    def get_future(self) -> Future:
        return Future(self.result)

    def is_completed(self) -> bool:
        return self._native.done() and self.wait()

    def result(self) -> list[Tensor]:
        self.wait()
        return list(self._outputs)

    def _source_rank(self) -> int:
        return get_global_rank(self._group, self._source)

    source_rank = _source_rank


class Future:
    """The result of a Work. Callbacks run when the future that `then` gives is waited for."""

    def __init__(self, compute: Callable[[], Any]) -> None:
        self._compute = compute
        self._results: list[Any] = []

    def wait(self) -> Any:
        if not self._results:
            self._results.append(self._compute())
        return self._results[0]

    value = wait

    def then(self, callback: Callable[[Future], Any]) -> Future:
        def compute() -> Any:
            self.wait()
            return callback(self)

        return Future(compute)


def catch_up(group: ProcessGroup | None) -> None:
    """Finishes a group's collectives in the background, and delivers any other work that has come."""
    for work in list(_unfinished):
        if work._group is group and not work._is_message:
            work.wait()
        else:
            work.is_completed()


def _drop_finished() -> None:
    """Keeps work that no one waits for from piling up."""
    while _unfinished and next(iter(_unfinished)).is_completed():
        pass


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
    if in_background:
        _drop_finished()
    elif not torch.compiler.is_compiling():
        catch_up(group)
    given = _joined(kind, inputs, outputs)
    divisor = group.size() if combiner == "avg" else 1
    if combiner is not None:
        given, settings["combiner"] = _reducible(given, combiner)

    count = sum(output.numel() for output in outputs)
    if in_background:
        return Work(kind, _ranks.begin(given, group._id, kind, count, **settings), outputs, divisor, group)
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
