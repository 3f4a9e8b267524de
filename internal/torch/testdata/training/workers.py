"""A worker's error reaches the loop, and a loop that stops early leaves no thread."""

import threading
import time

from checks import raises
from torch.utils.data import DataLoader, get_worker_info


class Faulty:
    def __len__(self):
        return 1000

    def __getitem__(self, index):
        if index == 1:
            raise KeyError("no such picture")
        time.sleep(1 if index == 999 else 0)
        return get_worker_info().id


batches = iter(DataLoader(Faulty(), None, num_workers=2))
assert next(batches) == 0
with raises(KeyError, "no such picture"):
    next(batches)
assert [next(batches), next(batches)] == [0, 1] and get_worker_info() is None
del batches

with raises(ZeroDivisionError):
    next(iter(DataLoader(Faulty(), num_workers=1, worker_init_fn=lambda number: 1 / number)))
with raises(RuntimeError, "timed out"):
    next(iter(DataLoader(Faulty(), sampler=[999], num_workers=1, timeout=0.01)))

for _ in range(5):
    for batch in DataLoader(range(10**6), 4, num_workers=2):
        break
for thread in threading.enumerate():
    if thread.name.startswith("DataLoader"):
        thread.join(60)
        assert not thread.is_alive()
