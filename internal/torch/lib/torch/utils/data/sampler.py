"""Orders in which to visit a dataset. They draw random numbers when, and as many as, PyTorch's do."""

from __future__ import annotations

from itertools import batched, chain, repeat

import torch
from torch.utils.data.dataset import Subscriptable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence, Sized
    from typing import Any

# How many indices are drawn at a time with replacement.
_CHUNK = 32


def draw_seed(generator: Any = None) -> int:
    return torch.empty((), dtype=torch.int64).random_(generator=generator).item()


def _count(name: str, value: Any) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or value <= 0:
        raise ValueError(f"{name} should be a positive integer value, but got {name}={value}")
    return value


def _flag(name: str, value: Any, error: type[Exception] = ValueError) -> bool:
    if not isinstance(value, bool):
        raise error(f"{name} should be a boolean value, but got {name}={value}")
    return value


def count_batches(examples: int, batch_size: int, drop_last: bool) -> int:
    whole, rest = divmod(examples, batch_size)
    return whole + 1 if rest and not drop_last else whole


class Sampler(Subscriptable):
    def __iter__(self) -> Iterator[Any]:
        raise NotImplementedError


class SequentialSampler(Sampler):
    def __init__(self, data_source: Sized) -> None:
        self.data_source = data_source

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __len__(self) -> int:
        return len(self.data_source)


class RandomSampler(Sampler):
    def __init__(
        self, data_source: Sized, replacement: bool = False, num_samples: int | None = None, generator: Any = None
    ) -> None:
        self.data_source, self._num_samples, self.generator = data_source, num_samples, generator
        self.replacement = _flag("replacement", replacement, TypeError)
        _count("num_samples", self.num_samples)

    @property
    def num_samples(self) -> int:
        return len(self.data_source) if self._num_samples is None else self._num_samples

    def __iter__(self) -> Iterator[int]:
        size, generator = len(self.data_source), self.generator or torch.Generator().manual_seed(draw_seed())
        chunk = _CHUNK if self.replacement else size
        whole, rest = divmod(self.num_samples, chunk)
        for count in chain(repeat(chunk, whole), [rest]):
            if self.replacement:
                yield from torch.randint(size, (count,), generator=generator).tolist()
            elif count or self.generator:  # an unused permutation still advances the user's generator
                yield from torch.randperm(size, generator=generator)[:count].tolist()

    def __len__(self) -> int:
        return self.num_samples


class SubsetRandomSampler(Sampler):
    def __init__(self, indices: Sequence[int], generator: Any = None) -> None:
        self.indices, self.generator = indices, generator

    def __iter__(self) -> Iterator[int]:
        for position in torch.randperm(len(self), generator=self.generator).tolist():
            yield self.indices[position]

    def __len__(self) -> int:
        return len(self.indices)


class WeightedRandomSampler(Sampler):
    def __init__(self, weights: Any, num_samples: int, replacement: bool = True, generator: Any = None) -> None:
        self.num_samples, self.replacement = _count("num_samples", num_samples), _flag("replacement", replacement)
        self.weights, self.generator = torch.as_tensor(weights, dtype=torch.float64), generator
        if self.weights.dim() != 1:
            shape = tuple(self.weights.shape)
            raise ValueError(f"weights should be a 1d sequence but given weights have shape {shape}")

    def __iter__(self) -> Iterator[int]:
        yield from self.weights.multinomial(self.num_samples, self.replacement, generator=self.generator).tolist()

    def __len__(self) -> int:
        return self.num_samples


class BatchSampler(Sampler):
    def __init__(self, sampler: Any, batch_size: int, drop_last: bool) -> None:
        self.sampler = sampler
        self.batch_size, self.drop_last = _count("batch_size", batch_size), _flag("drop_last", drop_last)

    def __iter__(self) -> Iterator[list[Any]]:
        for batch in batched(self.sampler, self.batch_size, strict=False):
            if len(batch) == self.batch_size or not self.drop_last:
                yield list(batch)

    def __len__(self) -> int:
        return count_batches(len(self.sampler), self.batch_size, self.drop_last)
