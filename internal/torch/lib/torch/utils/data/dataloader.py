"""The loader, which joins a dataset, a sampler and a way to collate."""

from __future__ import annotations

from itertools import islice, repeat

from torch.utils.data._utils.collate import default_collate as default_collate
from torch.utils.data._utils.collate import default_convert as default_convert
from torch.utils.data._workers import Crew, Worker
from torch.utils.data._workers import get_worker_info as get_worker_info
from torch.utils.data.dataset import IterableDataset, Subscriptable, examples_at
from torch.utils.data.sampler import BatchSampler, RandomSampler, SequentialSampler, count_batches, draw_seed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

# These decide what the samplers are, so a later change would have no effect.
_FIXED = ("dataset", "batch_size", "sampler", "batch_sampler", "drop_last", "persistent_workers")


def _refuse_if(is_wrong: object, message: str) -> None:
    if is_wrong:
        raise ValueError(message)


class DataLoader(Subscriptable):
    """Workers are threads. The options pin_memory, multiprocessing_context and in_order change nothing."""

    _is_built = False

    def __init__(
        self, dataset: Any, batch_size: int | None = 1, shuffle: bool | None = None, sampler: Any = None,
        batch_sampler: Any = None, num_workers: int = 0, collate_fn: Callable[[Any], Any] | None = None,
        pin_memory: bool = False, drop_last: bool = False, timeout: float = 0,
        worker_init_fn: Callable[[int], None] | None = None, multiprocessing_context: Any = None,
        generator: Any = None, *, prefetch_factor: int | None = None, persistent_workers: bool = False,
        pin_memory_device: str = "", in_order: bool = True,
    ) -> None:
        self.dataset, self.generator = dataset, generator
        self.batch_size = batch_size if batch_sampler is None else None
        self.drop_last = drop_last
        self.num_workers, self.worker_init_fn, self.timeout = num_workers, worker_init_fn, timeout
        self.prefetch_factor = 2 if num_workers and prefetch_factor is None else prefetch_factor
        self.persistent_workers, self.in_order = persistent_workers, in_order
        self.pin_memory, self.pin_memory_device = pin_memory, pin_memory_device
        self.multiprocessing_context = multiprocessing_context
        self._check_workers()

        self._choose_samplers(batch_size, shuffle, sampler, batch_sampler)
        self.collate_fn = collate_fn or (default_convert if self.batch_sampler is None else default_collate)
        self._kept_workers: list[Worker] = []
        self._is_built = True

    def _check_workers(self) -> None:
        _refuse_if(self.num_workers < 0, "num_workers option should be non-negative")
        _refuse_if(self.timeout < 0, "timeout option should be non-negative")
        _refuse_if(self.persistent_workers and not self.num_workers, "persistent_workers option needs num_workers > 0")
        if self.prefetch_factor is not None:
            _refuse_if(not self.num_workers, "prefetch_factor option needs num_workers > 0")
            _refuse_if(self.prefetch_factor <= 0, "prefetch_factor option should be positive")

    def _choose_samplers(self, batch_size: int | None, shuffle: bool | None, sampler: Any, batch_sampler: Any) -> None:
        is_ordered = shuffle or sampler is not None
        _refuse_if(shuffle and sampler is not None, "sampler option is mutually exclusive with shuffle")
        _refuse_if(
            batch_sampler is not None and (batch_size != 1 or is_ordered or self.drop_last),
            "batch_sampler option is mutually exclusive with batch_size, shuffle, sampler, and drop_last",
        )
        _refuse_if(batch_size is None and self.drop_last, "batch_size=None is mutually exclusive with drop_last")

        if isinstance(self.dataset, IterableDataset):
            _refuse_if(
                is_ordered or batch_sampler is not None,
                "DataLoader with IterableDataset: expected unspecified shuffle, sampler and batch_sampler options",
            )
            sampler = repeat(None)
        elif shuffle:
            sampler = RandomSampler(self.dataset, generator=self.generator)
        elif sampler is None:
            sampler = SequentialSampler(self.dataset)
        if self.batch_size is not None:
            batch_sampler = BatchSampler(sampler, self.batch_size, self.drop_last)
        self.sampler, self.batch_sampler = sampler, batch_sampler

    def __setattr__(self, name: str, value: Any) -> None:
        if self._is_built and name in _FIXED:
            raise ValueError(f"{name} attribute should not be set after {type(self).__name__} is initialized")
        super().__setattr__(name, value)

    @property
    def _index_sampler(self) -> Any:
        return self.sampler if self.batch_sampler is None else self.batch_sampler

    def __len__(self) -> int:
        dataset = self.dataset
        if isinstance(self.dataset, IterableDataset):
            return count_batches(len(dataset), self.batch_size or 1, self.drop_last)
        return len(self._index_sampler)

    def __iter__(self) -> Iterator[Any]:
        requests = iter(self._index_sampler)
        if not self.num_workers:
            draw_seed(self.generator)  # unused, but PyTorch draws it, and later numbers must agree
            return _Epoch(self, map(self._fetcher(self.dataset), requests))

        workers = self._kept_workers or self._hire(draw_seed(self.generator))
        if self.persistent_workers:
            self._kept_workers = workers
        return _Epoch(self, Crew(workers, self._fetcher, requests, self.prefetch_factor or 1, self.timeout))

    def _hire(self, seed: int) -> list[Worker]:
        count = self.num_workers
        return [Worker(number, count, seed + number, self.dataset, self.worker_init_fn) for number in range(count)]

    def _fetcher(self, dataset: Any) -> Callable[[Any], Any]:
        """Gives the function that answers a sampler's request. It raises StopIteration when a stream has ended."""
        collate, is_batched = self.collate_fn, self.batch_sampler is not None
        if not isinstance(dataset, IterableDataset):
            return lambda request: collate(examples_at(dataset, request) if is_batched else dataset[request])

        stream = iter(dataset)

        def next_batch(request: list[None]) -> Any:
            examples = list(islice(stream, len(request)))
            if len(examples) < (len(request) if self.drop_last else 1):
                raise StopIteration
            return collate(examples)

        return next_batch if is_batched else lambda _: collate(next(stream))


class _Epoch:
    """One pass over a loader. Unlike a generator, it goes on after a batch has raised an error."""

    def __init__(self, loader: DataLoader, batches: Iterator[Any]) -> None:
        self._loader, self._batches = loader, batches

    def __iter__(self) -> _Epoch:
        return self

    def __next__(self) -> Any:
        return next(self._batches)

    def __len__(self) -> int:
        return len(self._loader)
