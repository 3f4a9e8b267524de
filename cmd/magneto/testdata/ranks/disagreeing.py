"""Two ranks make exchanges that do not match, in the way that the argument names."""

import sys

import torch
import torch.distributed as dist

dist.init_process_group("gloo")
rank = dist.get_rank()
{
    "lengths": lambda: dist.all_reduce(torch.ones(100_000 * (rank + 1))),
    "short root": lambda: dist.broadcast(torch.ones(3 + rank), 0),
    "dtypes": lambda: dist.all_reduce(torch.ones(3, dtype=torch.int32 if rank else torch.float32)),
    "kinds": lambda: dist.barrier() if rank else dist.all_reduce(torch.ones(3)),
    "shares": lambda: dist.all_to_all_single(torch.ones(2 + 2 * rank), torch.ones(2)),
    "message": lambda: dist.recv(torch.ones(5), 0) if rank else dist.send(torch.ones(3), 1),
    "too long": lambda: dist.recv(torch.ones(200_000), 0) if rank else dist.send(torch.ones(400_000), 1),
    "finished": lambda: rank or dist.all_reduce(torch.ones(3)),
}[sys.argv[1]]()
