"""The world of ranks, and groups within it."""

from __future__ import annotations

import os

import torch
from torch._C import _ranks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from datetime import timedelta
    from typing import Any

_DEFAULT_TIMEOUT = 30 * 60.0


class Backend(str):
    """All three are names of MPI."""

    GLOO, NCCL, MPI = "gloo", "nccl", "mpi"

    def __new__(cls, name: str) -> Any:
        return name.lower()


class ProcessGroup:
    """Some ranks, this one among them. They are known by their place in the world, and by their place in the group."""

    def __init__(self, ranks: Sequence[int], backend: str, timeout: float, tag: int) -> None:
        self._ranks, self._backend, self._timeout = tuple(ranks), backend, timeout
        self._id, self._rank = _ranks.join(ranks, tag, timeout)
        self._for_compiler: ProcessGroup | None = None

    def rank(self) -> int:
        return self._rank

    def size(self) -> int:
        return len(self._ranks)

    def name(self) -> str:
        return self._backend

    def __deepcopy__(self, memo: object) -> ProcessGroup:
        return self


class group:
    WORLD: ProcessGroup | None = None
    NON_GROUP_MEMBER = -100


GroupMember = group


def is_available() -> bool:
    return True


is_gloo_available = is_available


def is_nccl_available() -> bool:
    return False


def is_mpi_available() -> bool:
    return _ranks.HAS_MPI


def is_initialized() -> bool:
    return GroupMember.WORLD is not None


def is_torchelastic_launched() -> bool:
    return "TORCHELASTIC_RUN_ID" in os.environ


def _checked_backend(backend: str | None) -> str:
    backend = Backend(backend or Backend.GLOO)
    names = [part.rpartition(":")[2] for part in backend.split(",")]
    if not set(names) <= {Backend.GLOO, Backend.NCCL, Backend.MPI}:
        raise ValueError(f"Invalid backend: '{backend}'. There are mpi, and gloo and nccl as other names for it")
    if names == [Backend.NCCL]:
        torch.cuda.init()
    return backend


def _seconds(timeout: timedelta | None, default: float) -> float:
    if timeout is not None and not hasattr(timeout, "total_seconds"):
        raise TypeError(f"Expected timeout argument to be of type datetime.timedelta, got {timeout}")
    return default if timeout is None else timeout.total_seconds()


def init_process_group(
    backend: str | None = None,
    init_method: str | None = None,
    timeout: timedelta | None = None,
    world_size: int = -1,
    rank: int = -1,
    *args: object,
    **settings: object,
) -> None:
    """Joins the ranks that the launcher started, which is why init_method and store are not needed."""
    if is_initialized():
        raise ValueError("trying to initialize the default process group twice!")
    backend = _checked_backend(backend)
    size = world_size if world_size > 0 else int(os.environ.get("WORLD_SIZE", 1))
    if not -1 <= rank < size:
        raise ValueError(f"There is no rank {rank} in a world of {size}")
    world = ProcessGroup(range(size), backend, _seconds(timeout, _DEFAULT_TIMEOUT), tag=0)
    if world_size > 0 and rank not in (-1, world.rank()):
        raise ValueError(f"This process was launched as rank {world.rank()}, so it cannot be rank {rank}")
    GroupMember.WORLD = world


def resolve(group: Any = None) -> ProcessGroup:
    """Gives the world for None."""
    if GroupMember.WORLD is None:
        raise ValueError("Default process group has not been initialized, please make sure to call init_process_group.")
    return GroupMember.WORLD if group is None else group


def is_outside(group: Any) -> bool:
    return isinstance(group, int)


def destroy_process_group(group: Any = None) -> None:
    from torch.distributed._work import catch_up

    catch_up(resolve(group))
    if resolve(group) is resolve():
        GroupMember.WORLD = None


def new_group(
    ranks: Sequence[int] | None = None, timeout: timedelta | None = None, backend: str | None = None,
    *args: object, use_local_synchronization: bool = False, **settings: object,
) -> Any:  # fmt: skip
    world = resolve()
    members = sorted(range(world.size()) if ranks is None else ranks)
    if len(set(members)) < len(members) or not all(0 <= rank < world.size() for rank in members):
        raise ValueError(f"The ranks of a new group must be distinct, and within a world of {world.size()}: {members}")
    if world.rank() not in members:
        return GroupMember.NON_GROUP_MEMBER
    backend = _checked_backend(backend or world.name())
    return ProcessGroup(members, backend, _seconds(timeout, world._timeout), tag=1)


def get_backend(group: Any = None) -> str:
    if is_outside(group):
        raise ValueError("Invalid process group specified")
    return resolve(group).name()


def get_rank(group: Any = None) -> int:
    return -1 if is_outside(group) else resolve(group).rank()


def get_world_size(group: Any = None) -> int:
    return -1 if is_outside(group) else resolve(group).size()


def get_node_local_rank(fallback_rank: int | None = None) -> int:
    if "LOCAL_RANK" in os.environ:
        return int(os.environ["LOCAL_RANK"])
    if fallback_rank is None:
        raise RuntimeError("LOCAL_RANK is not in the environment, and no fallback_rank was given")
    return fallback_rank


def get_process_group_ranks(group: Any) -> list[int]:
    return list(resolve(group)._ranks)


def get_global_rank(group: Any, group_rank: int) -> int:
    if not 0 <= group_rank < resolve(group).size():
        raise ValueError(f"Group rank {group_rank} is not part of a group of {resolve(group).size()}")
    return resolve(group)._ranks[group_rank]


def get_group_rank(group: Any, global_rank: int) -> int:
    if global_rank not in resolve(group)._ranks:
        raise ValueError(f"Global rank {global_rank} is not part of the group {get_process_group_ranks(group)}")
    return resolve(group)._ranks.index(global_rank)


def peer_of(group: Any, global_rank: int | None, group_rank: int | None, default: int | None = None) -> int:
    """Gives the place in a group of a rank that is named in either way."""
    if is_outside(group):
        return 0
    if global_rank is not None and group_rank is not None:
        raise ValueError("Can't specify both group_rank and global_rank")
    if global_rank is not None:
        return get_group_rank(group, global_rank)
    if group_rank is None and default is None:
        raise ValueError("Must specify global_rank or group_rank")
    return default or 0 if group_rank is None else group_rank
