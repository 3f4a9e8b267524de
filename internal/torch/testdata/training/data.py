"""Loaders yield PyTorch's batches, and leave its random stream where PyTorch does."""

import random
from collections import OrderedDict, namedtuple

import torch
from checks import raises
from recorded import compare
from torch.utils.data import *

numbers = list(range(7))


class Noisy(Dataset[int]):
    def __len__(self):
        return 7

    def __getitem__(self, index):
        return 100 * index + torch.randint(50, ()).item() + random.randrange(50)


class Stream(IterableDataset):
    start, step = 0, 1

    def __iter__(self):
        return iter(range(self.start, 11 - 6 * self.start, self.step))


def take_share(number):
    worker = get_worker_info()
    assert worker.id == number and worker.seed == torch.initial_seed()
    worker.dataset.start, worker.dataset.step = number, worker.num_workers


def seeded():
    return torch.Generator().manual_seed(3)


CASES = """
DataLoader(numbers, 3)
DataLoader(numbers, 3, shuffle=True, drop_last=True)
DataLoader(numbers, None, shuffle=True, generator=seeded())
DataLoader(numbers, 40, sampler=RandomSampler(numbers, True, 35))
DataLoader(numbers, 4, sampler=RandomSampler(numbers, num_samples=9))
DataLoader(numbers, 4, sampler=SubsetRandomSampler([1, 3, 5, 6]))
DataLoader(numbers, 4, sampler=WeightedRandomSampler([1, 5, 0, 2], 6))
DataLoader(numbers, 4, sampler=DistributedSampler(numbers, 3, 2, seed=4))
DataLoader(numbers, 4, sampler=DistributedSampler(numbers, 3, 1, shuffle=False, drop_last=True))
DataLoader(numbers, batch_sampler=[[0, 6], [2]], collate_fn=sum)
DataLoader(TensorDataset(torch.arange(3), torch.eye(3)) + TensorDataset(torch.arange(1), torch.ones(1, 3)), 3)
DataLoader(StackDataset(a=numbers, b=Noisy()), 4)
DataLoader(random_split(numbers, [0.5, 0.3, 0.2])[0], 3, True)
DataLoader(Stream() + Stream(), 8, drop_last=True)
DataLoader(Noisy(), 2, True, num_workers=2)
DataLoader(Noisy(), 2, True, num_workers=2, persistent_workers=True, prefetch_factor=1)
DataLoader(Stream(), 2, num_workers=2, worker_init_fn=take_share)
DataLoader(Stream(), None, num_workers=2)
""".strip().splitlines()

results = {}
for case in CASES:
    torch.manual_seed(1)
    random.seed(1)
    loader = eval(case)
    epochs = [[batch for batch in loader] for _ in range(2)]
    results[case] = [epochs, torch.randint(1000, ()), random.random(), "Stream" in case or len(loader)]
compare(__file__, results)

Pair = namedtuple("Pair", "x name")
batch = default_collate([OrderedDict(pair=Pair(0.5, "a"), flags=(True, 1))] * 2)
assert type(batch) is OrderedDict and batch["pair"].name == ("a", "a") and batch["pair"].x.dtype == torch.float64
assert type(batch["flags"]) is list and [field.dtype for field in batch["flags"]] == [torch.bool, torch.int64]
with raises(RuntimeError, "equal size"):
    default_collate([[1], [1, 2]])
with raises(TypeError, "NoneType"):
    default_collate([None])
with raises(ValueError, "mutually exclusive"):
    DataLoader(numbers, shuffle=True, sampler=numbers)
with raises(ValueError, "num_samples=0"):
    DataLoader([], shuffle=True)
with raises(ValueError, "should not be set"):
    DataLoader(numbers).batch_size = 2
assert next(iter(RandomSampler(numbers, replacement=True, num_samples=10**15))) in numbers
