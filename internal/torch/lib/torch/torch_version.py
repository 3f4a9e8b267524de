"""The release of PyTorch whose behaviour Magneto follows."""


def _numbers(version: object) -> tuple[int, ...]:
    parts = version if isinstance(version, tuple) else str(version).partition("+")[0].split(".")
    numbers = [int(part) for part in parts if str(part).isdigit()]
    return tuple(numbers + [0] * (3 - len(numbers)))


class TorchVersion(str):
    """A string that is ordered as a version, against other strings and against tuples."""

    def __lt__(self, other: object) -> bool:
        return _numbers(self) < _numbers(other)

    def __le__(self, other: object) -> bool:
        return _numbers(self) <= _numbers(other)

    def __gt__(self, other: object) -> bool:
        return _numbers(self) > _numbers(other)

    def __ge__(self, other: object) -> bool:
        return _numbers(self) >= _numbers(other)


__version__ = TorchVersion("2.14.1+magneto")
