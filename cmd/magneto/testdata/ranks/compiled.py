"""What the compiler does with ranks. PyTorch has SyncBatchNorm for GPUs only, and other counters."""

import torch
import torch.distributed as dist
from torch import nn
from torch._dynamo.testing import CompileCounter
from torch.nn.parallel import DistributedDataParallel as DDP
from torch.testing import assert_close

dist.init_process_group("mpi")
rank, size = dist.get_rank(), dist.get_world_size()


@torch.compile(fullgraph=True)
def ordered(x):
    unread, largest, copies = x + 1, x * dist.get_rank(), [torch.empty_like(x) for _ in range(dist.get_world_size())]
    dist.all_reduce(unread)
    dist.barrier()
    dist.all_reduce(largest, dist.ReduceOp.MAX)
    dist.broadcast(x, 1)
    dist.all_gather(copies, largest + x)
    return torch.stack(copies).sum(0)


for length in (3, 3, 5, 7):
    assert ordered(x := torch.full((length,), rank + 1.0)).eq(size * (size * (size - 1) + 2)).all() and x.eq(2).all()


@torch.compile(fullgraph=True)
def fails_late(x, index):
    dist.all_reduce(x)
    return x[index]


# A graph that fails is run again eagerly, and must not repeat its exchange on that rank alone.
for turn in range(3):
    try:
        fails_late(x := torch.tensor([float(turn)]), torch.tensor([rank]))
        assert rank == 0
    except IndexError:
        assert rank > 0
    assert x == turn * size

torch.manual_seed(0)
batch = torch.randn(size * 2 + 1, 3, 5) + 10
share = batch.tensor_split(size)[rank]
for prepare in (lambda model: model, torch.compile):
    whole = nn.Sequential(nn.Conv1d(3, 4, 2), nn.BatchNorm1d(4), nn.Tanh())
    model = nn.SyncBatchNorm.convert_sync_batchnorm(nn.Sequential(nn.Conv1d(3, 4, 2), nn.BatchNorm1d(4), nn.Tanh()))
    model.load_state_dict(whole.state_dict())
    (whole(batch).sum() / size).backward()
    prepare(DDP(model))(share).sum().backward()
    assert_close(model.state_dict(), whole.state_dict())
    assert_close([p.grad for p in model.parameters()], [p.grad for p in whole.parameters()], atol=1e-3, rtol=1e-3)

model = torch.compile(DDP(nn.Sequential(*(nn.Linear(8, 8) for _ in range(4))), bucket_cap_mb=0), fullgraph=True)
overlapping = (True, "ddp_optimizer", "python_reducer", "python_reducer_without_compiled_forward")
for mode in (*overlapping, False, "no_optimization"):
    with torch._dynamo.config.patch(optimize_ddp=mode), torch.profiler.profile() as profile:
        model(torch.ones(2, 8)).sum().backward()
    spans = {event.name: event.time_range for event in profile.events()}
    overlapped = spans["all_reduce of bucket 0"].start < spans["CompiledFunctionBackward"].end
    assert overlapped == (mode in overlapping), mode

# Sizes that differ between ranks are symbolic from the start, if the ranks tell each other.
for agreeing, graphs in ((False, 2), (True, 1)):
    torch._dynamo.reset()
    with torch._dynamo.config.patch(enable_compiler_collectives=agreeing):
        doubled = torch.compile(lambda x: x * 2, backend=(counter := CompileCounter()))
        doubled(torch.ones(4 + rank))
        doubled(torch.ones(20))
    assert counter.frame_count == graphs
