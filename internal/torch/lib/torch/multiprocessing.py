"""The standard multiprocessing module, and `spawn` for the ranks that a launcher has started."""

import multiprocessing
import os
from collections.abc import Callable

# Scripts that spawn often go on to set these variables themselves.
_LOCAL_RANK = int(os.environ.get("LOCAL_RANK", 0))
_LOCAL_SIZE = int(os.environ.get("LOCAL_WORLD_SIZE", 1))
_WORLD_SIZE = int(os.environ.get("WORLD_SIZE", 1))


def spawn(
    fn: Callable[..., object], args: tuple[object, ...] = (), nprocs: int = 1, join: bool = True, **settings: object
) -> None:
    """Runs this process's rank, and waits for the others. It starts none: each has run the script up to here."""
    from torch.distributed import _groups, barrier

    if not join:
        raise NotImplementedError("torch.multiprocessing.spawn is not implemented for join=False")
    if nprocs == 1:
        fn(0, *args)
        return
    if nprocs != _LOCAL_SIZE:
        raise NotImplementedError(
            f"torch.multiprocessing.spawn starts no processes. Launch with: magneto run --nproc-per-node {nprocs}"
        )

    fn(_LOCAL_RANK, *args)
    if _groups.is_initialized():
        _groups.destroy_process_group()  # as the end of a child process would
    _groups.init_process_group(world_size=_WORLD_SIZE)
    barrier()
    _groups.destroy_process_group()


def set_sharing_strategy(new_strategy: str) -> None:
    """Workers are threads, which share all memory already."""


def __getattr__(name: str) -> object:
    return getattr(multiprocessing, name)
