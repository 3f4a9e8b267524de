"""A world of one rank."""

import sys

import torch
import torch.distributed as dist
from checks import raises, same
from torch.nn.parallel import DistributedDataParallel

assert dist.is_available() and not dist.is_initialized()
with raises(ValueError, "init_process_group"):
    dist.get_rank()
dist.init_process_group("gloo", f"file://{sys.argv[1]}/store", rank=0, world_size=1)
assert (dist.get_rank(), dist.get_world_size(), dist.get_backend()) == (0, 1, "gloo")

x, copies, objects = torch.arange(3.0), [torch.empty(3)], [None]
assert dist.all_reduce(x, dist.ReduceOp.MAX, async_op=True).wait()
dist.all_gather(copies, x)
dist.all_gather_object(objects, {"loss": 1})
same(copies[0], [0.0, 1.0, 2.0])
assert objects == [{"loss": 1}]

model = DistributedDataParallel(torch.nn.Linear(3, 1))
with model.no_sync():
    model(x).backward()
model(x).backward()
same(model.module.weight.grad, [[0.0, 2.0, 4.0]])
assert list(model.state_dict()) == ["module.weight", "module.bias"]
dist.destroy_process_group()
assert not dist.is_initialized()
