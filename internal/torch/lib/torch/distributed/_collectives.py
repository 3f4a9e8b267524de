"""Exchanges of tensors in which every rank of a group takes part."""

from __future__ import annotations

from enum import Enum

import torch
from torch import Tensor
from torch.distributed._groups import get_rank, get_world_size, is_outside, peer_of, resolve
from torch.distributed._work import catch_up, exchange

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from datetime import timedelta
    from typing import Any

ReduceOp = Enum("ReduceOp", "SUM AVG PRODUCT MIN MAX BAND BOR BXOR", start=0)


def _combiner(op: Any) -> str:
    if not isinstance(op, ReduceOp):
        raise TypeError(f"op must be a ReduceOp, not {op!r}")
    return op.name.lower()


def _one_each(name: str, tensors: Sequence[Tensor] | None, group: Any, like: Tensor | None = None) -> Sequence[Tensor]:
    """Checks a list that has a tensor for each rank."""
    if is_outside(group):
        return ()
    if not isinstance(tensors, list | tuple) or len(tensors) != get_world_size(group):
        raise ValueError(f"{name} must be a list of {get_world_size(group)} tensors, one for each rank")
    if like is not None and any(tensor.numel() != like.numel() for tensor in tensors):
        raise ValueError(f"Each tensor of {name} must have {like.numel()} elements")
    return tensors


def barrier(group: Any = None, async_op: bool = False, device_ids: Any = None) -> Any:
    work = exchange("barrier", group, async_op, (), ())
    if not torch.compiler.is_compiling():
        catch_up(None)
    return work


def monitored_barrier(group: Any = None, timeout: timedelta | None = None, wait_all_ranks: bool = False) -> None:
    """A barrier that, if it times out, names a rank which has not come."""
    if is_outside(group):
        return
    group, token = resolve(group), torch.zeros(1)
    tag = 32767  # the largest that every MPI allows
    if group.rank() > 0:
        exchange("send", group, True, [token], (), peer=0, tag=tag).wait()
    for rank in range(1, group.size()) if group.rank() == 0 else ():
        try:
            exchange("recv", group, True, (), [token], peer=rank, tag=tag).wait(timeout)
        except RuntimeError as error:
            raise type(error)(f"Rank {group._ranks[rank]} failed to pass monitoredBarrier: {error}") from None
    barrier(group)


def all_reduce(tensor: Tensor, op: Any = ReduceOp.SUM, group: Any = None, async_op: bool = False) -> Any:
    return exchange("all_reduce", group, async_op, [tensor], [tensor], _combiner(op))


def reduce(
    tensor: Tensor, dst: int | None = None, op: Any = ReduceOp.SUM, group: Any = None, async_op: bool = False,
    group_dst: int | None = None,
) -> Any:  # fmt: skip
    root = peer_of(group, dst, group_dst)
    outputs = [tensor] if get_rank(group) == root else []
    return exchange("reduce", group, async_op, [tensor], outputs, _combiner(op), peer=root)


def broadcast(
    tensor: Tensor, src: int | None = None, group: Any = None, async_op: bool = False, group_src: int | None = None
) -> Any:
    root = peer_of(group, src, group_src)
    inputs = [tensor] if get_rank(group) == root else []
    return exchange("broadcast", group, async_op, inputs, [tensor], peer=root)


def all_gather(tensor_list: list[Tensor], tensor: Tensor, group: Any = None, async_op: bool = False) -> Any:
    return exchange("all_gather", group, async_op, [tensor], _one_each("tensor_list", tensor_list, group, tensor))


def all_gather_into_tensor(
    output_tensor: Tensor, input_tensor: Tensor, group: Any = None, async_op: bool = False
) -> Any:
    return exchange("all_gather", group, async_op, [input_tensor], [output_tensor])


def gather(
    tensor: Tensor, gather_list: list[Tensor] | None = None, dst: int | None = None, group: Any = None,
    async_op: bool = False, group_dst: int | None = None,
) -> Any:  # fmt: skip
    root = peer_of(group, dst, group_dst, default=0)
    outputs = _one_each("gather_list", gather_list, group, tensor) if get_rank(group) == root else ()
    return exchange("gather", group, async_op, [tensor], outputs, peer=root)


def scatter(
    tensor: Tensor, scatter_list: list[Tensor] | None = None, src: int | None = None, group: Any = None,
    async_op: bool = False, group_src: int | None = None,
) -> Any:  # fmt: skip
    root = peer_of(group, src, group_src, default=0)
    inputs = _one_each("scatter_list", scatter_list, group, tensor) if get_rank(group) == root else ()
    return exchange("scatter", group, async_op, inputs, [tensor], peer=root)


def reduce_scatter(
    output: Tensor, input_list: list[Tensor], op: Any = ReduceOp.SUM, group: Any = None, async_op: bool = False
) -> Any:
    inputs = _one_each("input_list", input_list, group, output)
    return exchange("reduce_scatter", group, async_op, inputs, [output], _combiner(op))


def reduce_scatter_tensor(
    output: Tensor, input: Tensor, op: Any = ReduceOp.SUM, group: Any = None, async_op: bool = False
) -> Any:
    return exchange("reduce_scatter", group, async_op, [input], [output], _combiner(op))


def all_to_all(
    output_tensor_list: list[Tensor], input_tensor_list: list[Tensor], group: Any = None, async_op: bool = False
) -> Any:
    inputs = _one_each("input_tensor_list", input_tensor_list, group)
    outputs = _one_each("output_tensor_list", output_tensor_list, group)
    sent, received = ([tensor.numel() for tensor in tensors] for tensors in (inputs, outputs))
    return exchange("all_to_all", group, async_op, inputs, outputs, sent=sent, received=received)


def all_to_all_single(
    output: Tensor, input: Tensor, output_split_sizes: Sequence[int] | None = None,
    input_split_sizes: Sequence[int] | None = None, group: Any = None, async_op: bool = False,
) -> Any:  # fmt: skip
    ranks = get_world_size(group)
    sent, received = _shares(input, input_split_sizes, ranks), _shares(output, output_split_sizes, ranks)
    return exchange("all_to_all", group, async_op, [input], [output], sent=sent, received=received)


def _shares(tensor: Tensor, rows: Sequence[int] | None, ranks: int) -> list[int]:
    return [count * tensor.shape[1:].numel() for count in rows or [len(tensor) // ranks] * ranks]
