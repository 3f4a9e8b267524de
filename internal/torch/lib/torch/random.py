"""The default stream of random numbers. A data loader's worker has one of its own."""

from collections.abc import Iterator
from contextlib import contextmanager

from torch import Tensor, default_generator
from torch._C import Generator, _thread_generator


def _stream() -> Generator:
    return _thread_generator() or default_generator


def manual_seed(seed: int) -> Generator:
    return _stream().manual_seed(int(seed))


def seed() -> int:
    """Starts the stream from an unpredictable seed, which it returns."""
    return _stream().seed()


def initial_seed() -> int:
    return _stream().initial_seed()


def get_rng_state() -> Tensor:
    return _stream().get_state()


def set_rng_state(new_state: Tensor) -> None:
    _stream().set_state(new_state)


@contextmanager
def fork_rng(devices: object = None, enabled: bool = True, device_type: str = "cpu") -> Iterator[None]:
    """Puts the stream back as it was when the block ends."""
    state = get_rng_state()
    try:
        yield
    finally:
        if enabled:
            set_rng_state(state)
