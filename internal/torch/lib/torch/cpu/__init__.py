"""The one device."""

from torch.cpu import amp as amp


def is_available() -> bool:
    return True


def device_count() -> int:
    return 1


def synchronize(device: object = None) -> None:
    """Operators have finished by the time that they return."""


class Stream:
    """Operators run as they are called, so there is never anything to wait for."""

    def __init__(self, priority: int = -1) -> None:
        self.priority = priority

    def wait_stream(self, stream: object) -> None:
        """The other stream has finished too."""

    def synchronize(self) -> None:
        """It has finished."""


_current_stream = Stream()


def current_stream(device: object = None) -> Stream:
    return _current_stream


class StreamContext:
    """Makes a stream the current one for a block."""

    def __init__(self, stream: Stream | None) -> None:
        self.stream = stream

    def __enter__(self) -> None:
        global _current_stream
        self._previous, _current_stream = _current_stream, self.stream or _current_stream

    def __exit__(self, *exception: object) -> None:
        global _current_stream
        _current_stream = self._previous


stream = StreamContext
