"""A rank that ends without waiting for its work still does its part."""

import time

import torch
import torch.distributed as dist

dist.init_process_group("gloo")
rank, total = dist.get_rank(), torch.ones(100_000)
time.sleep(0.3 if rank else 0)
work = dist.all_reduce(total, async_op=True)
if rank:
    work.wait()
    assert total.eq(dist.get_world_size()).all()
