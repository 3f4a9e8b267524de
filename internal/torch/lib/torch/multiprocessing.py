"""The standard multiprocessing module, and `spawn` for a world of one rank."""

import multiprocessing
from collections.abc import Callable


def spawn(
    fn: Callable[..., object], args: tuple[object, ...] = (), nprocs: int = 1, join: bool = True, **settings: object
) -> None:
    """Runs the only rank in this process."""
    if nprocs != 1 or not join:
        raise NotImplementedError("torch.multiprocessing.spawn is implemented for nprocs=1 and join=True")
    fn(0, *args)


def set_sharing_strategy(new_strategy: str) -> None:
    """Workers are threads, which share all memory already."""


def __getattr__(name: str) -> object:
    return getattr(multiprocessing, name)
