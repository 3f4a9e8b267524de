"""Collectives for a world of one rank, in which each one is a copy or has nothing to do."""

from __future__ import annotations

import os
from enum import Enum

import torch
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

ReduceOp = Enum("ReduceOp", "SUM AVG PRODUCT MIN MAX BAND BOR BXOR", start=0)


class Backend:
    GLOO, NCCL, MPI = "gloo", "nccl", "mpi"


class ProcessGroup:
    def __init__(self, backend: str) -> None:
        self.backend = backend

    def rank(self) -> int:
        return 0

    def size(self) -> int:
        return 1


class group:
    WORLD: ProcessGroup | None = None


GroupMember = group


class Work:
    """A collective that was asked to run in the background. It has finished."""

    def wait(self, timeout: object = None) -> bool:
        return True

    def is_completed(self) -> bool:
        return True


def is_available() -> bool:
    return True


is_gloo_available = is_available


def is_nccl_available() -> bool:
    return False


is_mpi_available = is_nccl_available


def is_initialized() -> bool:
    return group.WORLD is not None


def is_torchelastic_launched() -> bool:
    return "TORCHELASTIC_RUN_ID" in os.environ


def init_process_group(
    backend: str | None = None,
    init_method: str | None = None,
    timeout: object = None,
    world_size: int = -1,
    rank: int = -1,
    *args: object,
    **settings: object,
) -> None:
    if is_initialized():
        raise ValueError("trying to initialize the default process group twice!")
    size = world_size if world_size >= 0 else int(os.environ.get("WORLD_SIZE", 1))
    if size != 1:
        raise NotImplementedError(f"torch.distributed is implemented for a world of one rank, not of {size}")
    _require_own(max(rank, 0))
    if backend == Backend.NCCL:
        torch.cuda.init()
    group.WORLD = ProcessGroup(backend or Backend.GLOO)


def _world_group() -> ProcessGroup:
    if group.WORLD is None:
        raise ValueError("Default process group has not been initialized, please make sure to call init_process_group.")
    return group.WORLD


def _require_own(rank: int | None) -> None:
    if rank:
        raise ValueError(f"There is no rank {rank} in a world of one")


def destroy_process_group(group: ProcessGroup | None = None) -> None:
    if (group or _world_group()) is _world_group():
        GroupMember.WORLD = None


def new_group(ranks: Sequence[int] | None = None, *args: object, **settings: object) -> ProcessGroup:
    _require_own(max(ranks or [0]))
    return ProcessGroup(get_backend())


def get_backend(group: ProcessGroup | None = None) -> str:
    return (group or _world_group()).backend


def get_rank(group: ProcessGroup | None = None) -> int:
    return (group or _world_group()).rank()


def get_world_size(group: ProcessGroup | None = None) -> int:
    return (group or _world_group()).size()


def _exchange(outputs: Sequence[Tensor], inputs: Sequence[Tensor], async_op: bool, root: int | None = 0) -> Work | None:
    _world_group()
    _require_own(root)
    if len(outputs) != len(inputs):
        raise ValueError("Expected a list of one tensor, since the world has one rank")
    with torch.no_grad():
        for output, input in zip(outputs, inputs):
            output.copy_(input.reshape(output.shape))
    return Work() if async_op else None


def barrier(group: Any = None, async_op: bool = False, device_ids: Any = None) -> Work | None:
    return _exchange((), (), async_op)


def all_reduce(tensor: Tensor, op: Any = ReduceOp.SUM, group: Any = None, async_op: bool = False) -> Work | None:
    return _exchange((), (), async_op)


def reduce(tensor: Tensor, dst: int = 0, op: Any = ReduceOp.SUM, group: Any = None, async_op: bool = False) -> Any:
    return _exchange((), (), async_op, dst)


def broadcast(tensor: Tensor, src: int = 0, group: Any = None, async_op: bool = False) -> Work | None:
    return _exchange((), (), async_op, src)


def all_gather(tensor_list: list[Tensor], tensor: Tensor, group: Any = None, async_op: bool = False) -> Work | None:
    return _exchange(tensor_list, [tensor], async_op)


def all_gather_into_tensor(
    output_tensor: Tensor, input_tensor: Tensor, group: Any = None, async_op: bool = False
) -> Work | None:
    return _exchange([output_tensor], [input_tensor], async_op)


def gather(tensor: Tensor, gather_list: Any = None, dst: int = 0, group: Any = None, async_op: bool = False) -> Any:
    return _exchange(gather_list or (), [tensor], async_op, dst)


def scatter(tensor: Tensor, scatter_list: Any = None, src: int = 0, group: Any = None, async_op: bool = False) -> Any:
    return _exchange([tensor], scatter_list or (), async_op, src)


def reduce_scatter(
    output: Tensor, input_list: list[Tensor], op: Any = ReduceOp.SUM, group: Any = None, async_op: bool = False
) -> Work | None:
    return _exchange([output], input_list, async_op)


def reduce_scatter_tensor(
    output: Tensor, input: Tensor, op: Any = ReduceOp.SUM, group: Any = None, async_op: bool = False
) -> Work | None:
    return _exchange([output], [input], async_op)


def all_gather_object(object_list: list[Any], obj: Any, group: Any = None) -> None:
    from copy import deepcopy

    object_list[get_rank(group)] = deepcopy(obj)


def gather_object(obj: Any, object_gather_list: Any = None, dst: int = 0, group: Any = None) -> None:
    _require_own(dst)
    all_gather_object(object_gather_list, obj, group)


def broadcast_object_list(object_list: list[Any], src: int = 0, group: Any = None, device: Any = None) -> None:
    _exchange((), (), False, src)
