"""A script that starts its own ranks with spawn, twice."""

import os

import torch
import torch.distributed as dist

totals = []


def main(rank, size):
    dist.init_process_group("gloo", rank=rank, world_size=size)
    dist.all_reduce(total := torch.tensor(rank))
    totals.append(int(total))


size = int(os.environ["WORLD_SIZE"])
for _ in range(2):
    torch.multiprocessing.spawn(main, args=(size,), nprocs=size)
assert totals == [sum(range(size))] * 2
